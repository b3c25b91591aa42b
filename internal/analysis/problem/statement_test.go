package problem

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/pdn"
)

func TestStatements(t *testing.T) {
	const none, win, draw, loss = "White to play", "White to play and win", "White to play and draw", "White to play, Black to win"
	const fen = `[FEN "` + shot + `"]`
	for text, want := range map[string]string{
		shot + " White to play and win":                          win,
		shot + " No. 7: WHITE TO MOVE, DRAW":                     draw,
		shot + " White to play, Red wins":                        loss,
		shot + " White to play and Black to draw":                "White to play, Black to draw",
		shot + " Smith, White wins":                              win,
		shot + " Whitewinter's problem":                          none,
		shot + " Can White win?":                                 none,
		shot + " can black draw":                                 none,
		shot + " White to play and win?":                         none,
		shot + " White to win. Can you see how?":                 win,
		shot + " White to play and win or draw":                  none,
		shot + " White to play and win, Black to play and draw":  none,
		shot + " White to win, or Black to draw":                 none,
		shot + " White to play: win":                             win,
		shot + " White to move – and draw":                       draw,
		shot + " White: draws on file":                           none,
		"WHITE TO PLAY - BLACK WINS\n" + shot:                    loss,
		shot + " If 19-15, Black wins":                           none,
		"White to Play and Win\n" + shot + "\n19-16":             win,
		"# 3. White wins.\n" + shot:                              win,
		"White to play and draw\n" + shot + " Can White win?":    none,
		"White to play and draw\n" + shot + " White to win":      win,
		"%{\n% Not read: White to win\n%}\n" + fen:               none,
		fen + "{A gem. White to play\nand draw.} *":              draw,
		fen + "{It seems that Black wins. Look again.} *":        none,
		fen + "{" + signature + "White to play and win} *":       none,
		`[Event "Black wins"][Task "White to win"]` + fen:        win,
		`[Event "White plays and draws"]` + fen:                  draw,
		`[Event "White to play and win"][Result "1-0"]` + fen:    loss,
		`[Event "Can White win?"][Result "1/2-1/2"]` + fen + "*": draw,
	} {
		record, err := pdn.NewReader(strings.NewReader(text), "").Next()
		if err != nil {
			t.Fatal(err)
		}
		got := StatementOf(record)
		if got.String() != want {
			t.Errorf("%q: got %v, want %s", text, got, want)
		}
		if rewritten, _ := pdn.NewReader(strings.NewReader(record.String()), "").Next(); StatementOf(rewritten) != got {
			t.Errorf("%q states %v once it is written as\n%v", text, StatementOf(rewritten), record)
		}
	}
}

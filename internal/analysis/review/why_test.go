package review

import (
	"cmp"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/engine"
)

// stroke is a level position in which 9-13 lets White give four men and take four.
const stroke = `[FEN "B:W19,20,21,22,23,24,25,27,29,30,32:B1,3,5,7,9,10,11,12,14,15,18"] `

func TestTryRefutesOnlyAMistake(t *testing.T) {
	game := read(t, stroke+"*").Replay()
	for text, want := range map[string]string{
		"3-8":  "",
		"9-13": "White has a shot: 22-17 gives four and takes four, and crowns a man.",
	} {
		move, _ := game.Position().ParseMove(text)
		m, err := Try(t.Context(), newEngine(t), game, move, engine.Limits{Nodes: 20000})
		if err != nil || m.Holds() != (want == "") || m.Holds() != (len(m.Refutation.Moves) == 0) || m.Refutation.Reason != want || game.Plies() != 0 {
			t.Errorf("%s: got %+v and %v", text, m.Record(), err)
		}
	}
}

func TestARefutationIsWrittenOnce(t *testing.T) {
	const written = "9-13?? (1. 9-13 {Kelso: "
	once, _ := annotated(t, stroke+"9-13 1/2-1/2")
	text := strings.Join(strings.Fields(once.String()), " ")
	if !strings.Contains(text, written) || !strings.Contains(text, "10-ply refutation to 25x18x11x2} 1... 22-17 2. 13x22") {
		t.Fatalf("got\n%v", once)
	}
	if twice, _ := annotated(t, text); twice.String() != once.String() {
		t.Errorf("once:\n%v\ntwice:\n%v", once, twice)
	}
	// What the user has added to is theirs.
	for old, edited := range map[string]string{"25x18x11x2)": "25x18x11x2 6. 5-9)", "crowns a man.}": "crowns a man. Learn this.}"} {
		again, _ := annotated(t, strings.Replace(text, old, edited, 1))
		if !strings.Contains(strings.Join(strings.Fields(again.String()), " "), strings.TrimSuffix(edited, "}")) {
			t.Errorf("%q is missing from\n%v", edited, again)
		}
	}
}

func TestOnlyAHardOnlyMoveIsPraised(t *testing.T) {
	for text, want := range map[string]string{
		`[FEN "W:W19,27,31:B5,12,17"] 19-16`:       Good,
		`[FEN "W:W19,27,31:B5,12,17"] 19-16 12x19`: "", // forced
		`[FEN "W:W27,31:B5,17,19"] 27-23`:          "", // the only win, but in plain sight
		`[FEN "W:W22,23,30:B1,5,18"] 22x15`:        "", // a capture
		`11-15 23-19 8-11 22-17`:                   "", // one of several
	} {
		if _, moves := annotated(t, text+" *"); moves[len(moves)-1].Mark != want {
			t.Errorf("%s: got %+v", text, moves[len(moves)-1].Record())
		}
	}
}

func TestPraiseLeavesTheAuthorsMark(t *testing.T) {
	const start = `[FEN "W:W19,27,31:B5,12,17"] 19-16`
	_, moves := annotated(t, start+" *")
	for _, mark := range []string{"", "!", "!!", "?"} {
		game := read(t, start+mark+" *")
		for range 2 {
			Annotate(game, moves, limits)
			game = read(t, game.String())
		}
		if ply := &game.Main.Plies[0]; AuthorsMark(ply) != mark || ply.Mark != cmp.Or(mark, Good) || len(ply.Notes) != 1 {
			t.Errorf("%q: got\n%v", mark, game)
		}
	}
}

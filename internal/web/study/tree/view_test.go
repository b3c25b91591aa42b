package tree

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestViewShowsWhatIsWritten(t *testing.T) {
	view := Offer(read(t, `[FEN "W:W22:B18"] [Black "Ann"] [White "?"] [Event "Club"] [Date "1981.??.??"] [Result "0-1"]
{Look.} 22x15 $1 $7 {Done.} {Kelso: White wins} *`))
	got, err := json.Marshal(view)
	want := `{"title":"Ann – White","about":"Club · 1981 · White wins","task":"White to play and win",` +
		`"start":{"id":"0","fen":"W:W22:B18","notes":[{"comment":"Look."}],"routes":[[22,15]],"must_capture":true},` +
		`"moves":[{"id":"1","move":"22x15","fen":"B:W15:B","mark":"!","glyphs":["forced"],"review":{"score":"White wins","lead":-20000},` +
		`"notes":[{"comment":"Done."}],"ending":"White wins: Black has no move"}]}`
	if err != nil || string(got) != want {
		t.Errorf("got %s and %v\nwant %s", got, err, want)
	}
}

func TestASideLineHasItsOwnHistory(t *testing.T) {
	shuffle := strings.Repeat("1-5 32-28 5-1 28-32 ", 2)
	moves := Show(read(t, `[FEN "B:WK32:BK1"] `+shuffle+"(28-24) *")).Moves
	last := moves[len(moves)-1]
	if side := last.Notes[0].Line.Moves[0]; last.Ending != "Drawn by repetition" || side.Ending != "" {
		t.Errorf("the game ends in %q and the side line in %q", last.Ending, side.Ending)
	}
}

func TestProblemsAreToldFromGames(t *testing.T) {
	const position = `[FEN "W:W19,27,31:B5,12,17"] `
	for text, want := range map[string]string{
		position + `[Black "Red"] [White "White"] 0-1`: "White to play and win",
		position + `[Black "Payne"] 19-16 1/2-1/2`:     "White to play and draw",
		position + `1-0`: "White to play, Black to win",
		`W:W19,27,31:B5,12,17 White to play and win`: "White to play and win",
		position + `*`: "",
		position + `[Black "Ann"] [White "Bob"] 19-16 0-1`:                                                            "",
		position + `[Event "White to play and win"] [Black "Ash"] [White "Birch"] [Termination "Resigned"] 19-16 0-1`: "White to play and win",
		`[FEN "B:W22-32:B1-12"] [Event "Trap 3. Black to play and win"] 11-15 *`:                                      "Black to play and win",
		`[Task "Black to play and draw"] [Event "Lesson"] [Black "Ann"] [White "Bob"] 11-15 *`:                        "Black to play and draw",
		`[Event "Game 3: Black wins"] 11-15 1-0`:                                                                      "",
		`11-15 1-0`:                                                                                                   "",
		`[FEN "B:W22-32:B1-11"] 11-15 1-0`:                                                                            "",
	} {
		if got := Show(read(t, text)).Task; got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

package review

import (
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

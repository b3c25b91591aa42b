package eval

import (
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

func TestScoreDependsOnThePositionAloneAndNotOnColour(t *testing.T) {
	running := New()
	for _, p := range testgames.RandomPositions(2, 2000) {
		if got, fresh, flipped := running.Evaluate(p), New().Evaluate(p), running.Evaluate(p.Flip()); got != fresh || got != flipped {
			t.Fatalf("%v scores %d, afresh %d, flipped %d", p, got, fresh, flipped)
		}
	}
}

func TestAManIsWorthAboutAHundred(t *testing.T) {
	evaluator, total := New(), 0
	black, white := board.Start().Sides()
	for index := range 12 {
		p, err := board.NewPosition(black, white&^(1<<(31-index)), 0, board.Black)
		if err != nil {
			t.Fatal(err)
		}
		total += evaluator.Evaluate(p) - evaluator.Evaluate(p.Pass())
	}
	if mean := total / 24; mean < 70 || mean > 140 {
		t.Errorf("an extra man at the start is worth %d", mean)
	}
}

func TestProgressIsRewarded(t *testing.T) {
	for _, test := range []struct{ name, better, worse string }{
		{"trading down", "B:W25,26:B1,2,3", "B:W25,26,27:B1,2,3,4"},
		{"keeping a spare king", "B:WK31:BK1,K2,K3", "B:WK31:BK2,K3"},
		{"closing in", "B:WK31:BK19,K22", "B:WK31:BK2,K3"},
		{"taking the centre", "B:WK27:BK14,K15", "B:WK27:BK16,K17"},
		{"leaving the double corner", "B:WK31:BK14,K15", "B:WK32:BK14,K15"},
	} {
		better := withProgress(testgames.Position(t, test.better), 200)
		if worse := withProgress(testgames.Position(t, test.worse), 200); better <= worse {
			t.Errorf("%s: %d is not above %d", test.name, better, worse)
		}
	}
	if score := withProgress(testgames.Position(t, "B:W25,26:B1,2"), 200); score != 200 {
		t.Errorf("level material turns 200 into %d", score)
	}
	p := testgames.Position(t, "B:WK30,K31:BK1,K2,K3")
	if got := withProgress(p, certainScore+150) - withProgress(p, certainScore); got != 50 {
		t.Errorf("150 more from the network count as %d in a certain win, want 50", got)
	}
}

func TestFade(t *testing.T) {
	for quiet, want := range map[int]int{0: 120, 20: 120, 50: 60, 79: 2, 80: 0, 200: 0} {
		if Fade(120, quiet) != want || Fade(-120, quiet) != -want {
			t.Errorf("after %d quiet plies 120 is %d, want %d", quiet, Fade(120, quiet), want)
		}
	}
}

func TestEvaluateAllocatesNothing(t *testing.T) {
	evaluator := New()
	if allocations := testing.AllocsPerRun(10, func() { evaluator.Evaluate(board.Start()) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

package claim

import (
	"context"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

const (
	twoKingsAgainstOne = "B:WK32:BK1,K2"
	shuffle            = "1-5 32-28 5-1 28-32 "
)

func newProber(t *testing.T) *endgame.Prober {
	tables := endgame.Open(endgame.Config{})
	t.Cleanup(tables.Close)
	return tables.NewProber()
}

func TestResult(t *testing.T) {
	prober := newProber(t)
	for _, test := range []struct {
		name, fen, moves string
		want             board.Value
	}{
		{"beyond the tables", "B:W21-32:B1-12", "", board.Unknown},
		{"a plain win", twoKingsAgainstOne, "", board.Win},
		{"no legal move", "B:W32:B28", "", board.Loss},
		{"a win that leaves the repeated position behind", twoKingsAgainstOne, shuffle, board.Win},
		{"a third repetition in hand", twoKingsAgainstOne, shuffle + "1-5 32-28 5-1", board.Draw},
		{"a third repetition made", twoKingsAgainstOne, shuffle + shuffle, board.Draw},
		{"a win that no longer fits", twoKingsAgainstOne, strings.Repeat(shuffle, 18) + "2-7 32-27", board.Draw},
	} {
		if got := Result(t.Context(), prober, testgames.Game(t, test.fen, test.moves)); got != test.want {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}

func TestAWinGoesRoundARepeatedPosition(t *testing.T) {
	game := testgames.Game(t, "W:WK10,K20:BK22", "10-14 22-26 14-10 26-22 10-6 22-18")
	judge, wins := NewJudge(newProber(t), game), 0
	for _, m := range game.Position().Moves() {
		verdict := judge.Move(t.Context(), m)
		if m.String() == "6-10" && (verdict.Table != board.Win || verdict.Value != board.Draw || verdict.Claim != board.Draw) {
			t.Errorf("6-10 allows 18-22 and a draw, but is judged %+v", verdict)
		}
		if verdict.Claim == board.Win {
			wins++
		}
	}
	if wins == 0 {
		t.Error("no move wins")
	}
}

func TestNothingIsClaimedWithoutTimeToCheckIt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	game := testgames.Game(t, "W:WK10,K20:BK22", "10-14 22-26 14-10 26-22 10-6 22-18")
	if got := Result(ctx, newProber(t), game); got != board.Unknown {
		t.Errorf("got %v", got)
	}
}

package checkerboard

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/wire"
	"github.com/kelso-checkers/kelso/internal/wire/uci"
)

func gameOf(t *testing.T, history string) *board.Game {
	t.Helper()
	game, err := ParseHistory(history)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestBoardOf(t *testing.T) {
	want := Board{8*6 + 0: 6, 8*7 + 1: 10, 8*0 + 4: 5, 8*1 + 7: 9}
	if got := BoardOf(gameOf(t, "B:W20,K32:B1,K5").Position()); got != want {
		t.Errorf("got %v", got)
	}
}

func TestRequestsReadBack(t *testing.T) {
	position := gameOf(t, "W:W20,K32:B1,K5").Position()
	for _, want := range []Request{
		{Position: position, MaxTime: NoTimeLimit, HistoryBroken: true, ExactTime: true},
		{Position: board.Start(), MaxTime: time.Second, Clock: &wire.Clock{Remaining: time.Minute, Increment: time.Second / 2}},
	} {
		if got, err := want.Call().Request(); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%+v came back as %+v, %v", want, got, err)
		}
	}
}

func TestHistoryBeginsAfterTheLastManMoveAndFits(t *testing.T) {
	const limit = 256
	game := gameOf(t, "B:WK32:BK1,12 12-16 32-28 1-5")
	if got, want := FormatHistory(game, limit), "set gamehist W:WK32:BK1,16 32-28 1-5"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	game = gameOf(t, "B:WK32:BK1"+strings.Repeat(" 1-5 32-28 5-1 28-32", 19))
	command := FormatHistory(game, limit)
	if len(command) >= limit || len(command) < limit-10 || gameOf(t, strings.TrimPrefix(command, "set gamehist ")).Position() != game.Position() {
		t.Errorf("got %q", command)
	}
}

func TestParseStatus(t *testing.T) {
	for status, want := range map[string]string{
		"depth 9/29/14.2 time 0.02s value=-2 nodes 27441 1597kN/s":   "info depth 9 score cp -2 nodes 27441",
		"Eval: 14 Depth: 10/22 (3/7) Nodes: 31.25 kn (db: 1.00 kn) ": "info depth 10 score cp 14 nodes 31250",
		"depth 9 value>14":                  "info depth 9 score cp 14 lowerbound",
		"value <= -14":                      "info score cp -14 upperbound",
		"value loss in 3, depth 6/6, 0.1 s": "info depth 6 score mate -3",
		"score 0.25":                        "info",
		"book move":                         "info",
	} {
		if got := uci.FormatInfo(ParseStatus(status)); got != want {
			t.Errorf("%q gave %q, want %q", status, got, want)
		}
	}
}

func TestTheStatusBeginsWithWhatIsProven(t *testing.T) {
	line := wire.Info{Depth: 9, Moves: board.Start().Moves()[:1], Proven: "White has at least a draw"}
	if got := FormatStatus([]wire.Info{line}); !strings.HasPrefix(got, "proven: White has at least a draw; value +0, depth 9") {
		t.Errorf("got %q", got)
	}
}

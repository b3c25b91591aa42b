package bridge

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// fakeEngine answers every search with one board, and notes what it is told.
type fakeEngine struct {
	answer grid
	told   []string
}

func (e *fakeEngine) ask(command string) (string, bool) {
	e.told = append(e.told, command)
	reply, known := map[string]string{"name": "Fake 1", "set hashsize 16": "", "set dbpath ": "", "get allscores": "1"}[command]
	return reply, known
}

func (e *fakeEngine) search(c call) (grid, string) {
	e.told = append(e.told, fmt.Sprintf("getmove color=%d time=%g info=%d", c.color, c.maxTime, c.info))
	return e.answer, "depth 5/9 value=12"
}

func (*fakeEngine) setPlayNow(bool) {}

func converse(t *testing.T, answer board.Position, script string) (said, told string) {
	t.Helper()
	engine := &fakeEngine{answer: gridOf(answer)}
	var out strings.Builder
	if err := serve(engine, strings.NewReader(script), &out); err != nil {
		t.Fatal(err)
	}
	return out.String(), strings.Join(engine.told, "\n")
}

func after(t *testing.T, setup string) *board.Game {
	t.Helper()
	game, err := parsePosition(setup)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func wantAll(t *testing.T, text string, wants ...string) {
	t.Helper()
	rest := text
	for _, want := range wants {
		var found bool
		if _, rest, found = strings.Cut(rest, want); !found {
			t.Fatalf("want %q next in:\n%s", want, text)
		}
	}
}

func TestDialogue(t *testing.T) {
	said, told := converse(t, after(t, "startpos moves 11-15 23-19").Position(), `uci
setoption name Hash value 16
setoption name allscores value 1
setoption name BlackScores value true
setoption name dbpath value <empty>
setoption name colour value red
ucinewgame
position startpos moves 11-15
go movetime 20
position startpos moves 11-15 23-19 8-11
go wtime 1000 btime 5 winc 0
go depth 3
position startpos moves 11-99
go movetime 5
`)
	wantAll(t, said, "id name Fake 1", "uciok\n"+`info string error: the engine does not take "set colour red"`,
		"info depth 5 score cp -12 string", "bestmove 23-19", "no legal move leads", "bestmove (none)",
		"no limit but time", "bestmove (none)", "error", "position was refused", "bestmove (none)")
	wantAll(t, told, "getmove color=2 time=0.001 info=1",
		"set gamehist W:W21,", "getmove color=1 time=0.02 info=1", "getmove color=1 time=0.05 info=4")
}

func TestGrid(t *testing.T) {
	var want grid
	want[6][0], want[7][1], want[0][4], want[1][7] = 6, 10, 5, 9
	if got := gridOf(after(t, "fen B:W20,K32:B1,K5").Position()); got != want {
		t.Errorf("got %v", got)
	}
}

func TestPackClock(t *testing.T) {
	for remaining, want := range map[time.Duration][2]uint32{
		time.Minute: {4, 60000<<16 | 500}, 5 * time.Minute: {8, 30000<<16 | 50}, 10 * time.Hour: {12, 65535<<16 | 5},
	} {
		if info, moreInfo := packClock(remaining, time.Second/2); [2]uint32{info, moreInfo} != want {
			t.Errorf("%v gave %d, %#x", remaining, info, moreInfo)
		}
	}
}

func TestHistoryBeginsAfterTheLastManMoveAndFits(t *testing.T) {
	game := after(t, "fen B:WK32:BK1,12 moves 12-16 32-28 1-5")
	if got, want := historyCommand(game, commandSize), "set gamehist W:WK32:BK1,16 32-28 1-5"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	game = after(t, "fen B:WK32:BK1 moves"+strings.Repeat(" 1-5 32-28 5-1 28-32", 19))
	command := historyCommand(game, commandSize)
	fen, moves, _ := strings.Cut(strings.TrimPrefix(command, "set gamehist "), " ")
	if len(command) >= commandSize || len(command) < commandSize-10 || after(t, "fen "+fen+" moves "+moves).Position() != game.Position() {
		t.Errorf("got %q", command)
	}
}

func TestInfoLine(t *testing.T) {
	for status, want := range map[string]string{
		"depth 9/29/14.2 time 0.02s value=-2 nodes 27441 1597kN/s":   "info depth 9 score cp -2 nodes 27441",
		"Eval: 14 Depth: 10/22 (3/7) Nodes: 31.25 kn (db: 1.00 kn) ": "info depth 10 score cp 14 nodes 31250",
		"score 0.25": "info",
		"book move":  "info",
	} {
		if got := infoLine(status, false); got != want+" string status: "+status {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

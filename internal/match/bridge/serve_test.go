package bridge

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/wire/checkerboard"
	"github.com/kelso-checkers/kelso/internal/wire/uci"
)

// fakeEngine answers every search with one board, and notes what it is told.
type fakeEngine struct {
	answer checkerboard.Board
	told   []string
}

func (e *fakeEngine) ask(command string) (string, bool) {
	e.told = append(e.told, command)
	reply, known := map[string]string{"name": "Fake 1", "set hashsize 16": "", "set dbpath ": "", "get allscores": "1"}[command]
	return reply, known
}

func (e *fakeEngine) search(c checkerboard.Call) (checkerboard.Board, string) {
	e.told = append(e.told, fmt.Sprintf("getmove color=%d time=%g info=%d", c.Color, c.MaxTime.Seconds(), c.Info))
	return e.answer, "depth 5/9 value=12"
}

func (*fakeEngine) setPlayNow(bool) {}

func converse(t *testing.T, answer board.Position, script string) (said, told string) {
	t.Helper()
	engine := &fakeEngine{answer: checkerboard.BoardOf(answer)}
	var out strings.Builder
	if err := Serve(engine, strings.NewReader(script), &out); err != nil {
		t.Fatal(err)
	}
	return out.String(), strings.Join(engine.told, "\n")
}

func after(t *testing.T, setup string) *board.Game {
	t.Helper()
	game, err := uci.ParsePosition(setup, nil)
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
go mate 3
position startpos moves 11-99
go movetime 5
`)
	wantAll(t, said, "id name Fake 1", "uciok\n"+`info string error: the engine does not take "set colour red"`,
		"info depth 5 score cp -12 string", "bestmove 23-19", "no legal move leads", "bestmove (none)",
		"no limit but time", "bestmove (none)", "no limit but time", "bestmove (none)", "error", "position was refused", "bestmove (none)")
	wantAll(t, told, "getmove color=2 time=0.001 info=1",
		"set gamehist W:W21,", "getmove color=1 time=0.02 info=1", "getmove color=1 time=0.05 info=4")
}

func TestClocks(t *testing.T) {
	for clock, want := range map[string]string{
		"btime 65535 binc 1000":    "time=4.02675 info=5",
		"btime 65536":              "time=3.2768 info=1",
		"btime 36000000":           "time=1800 info=1",
		"btime 8000 binc 70000":    "time=2 info=1",
		"btime 60000 movestogo 40": "time=1.5 info=1",
		"btime 60000 movestogo 5":  "time=12 info=1",
		"btime 60000 movestogo 1":  "time=15 info=1",
		"btime -5":                 "time=0.001 info=5",
	} {
		if _, told := converse(t, board.Start(), "go "+clock); !strings.HasSuffix(told, want) {
			t.Errorf("%s gave %q, want %q", clock, told, want)
		}
	}
}

// patientEngine searches until it is told to play.
type patientEngine struct {
	fakeEngine
	playNow chan struct{}
}

func (e *patientEngine) search(checkerboard.Call) (checkerboard.Board, string) {
	<-e.playNow
	return e.answer, "value>12"
}

func (e *patientEngine) setPlayNow(now bool) {
	if now {
		e.playNow <- struct{}{}
	}
}

func TestUnknownWordsHoldNothingUp(t *testing.T) {
	for _, search := range []string{"go movetime 60000", "go infinite"} {
		synctest.Test(t, func(t *testing.T) {
			answer := checkerboard.BoardOf(after(t, "startpos moves 11-15").Position())
			engine := &patientEngine{fakeEngine{answer: answer}, make(chan struct{}, 2)}
			var out strings.Builder
			if err := Serve(engine, strings.NewReader(search+" fast\ncastle\njoho isready\nstop\n"), &out); err != nil {
				t.Fatal(err)
			}
			wantAll(t, out.String(), `warning: skipped "fast"`, `error: unknown command "castle"`, `warning: skipped "joho"`, "readyok",
				"info score cp 12 lowerbound", "bestmove 11-15")
		})
	}
}

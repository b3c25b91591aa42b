package engine

import (
	"context"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/pbnjay/memory"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
)

func newSmallEngine(t *testing.T) *Engine {
	t.Helper()
	e := New()
	t.Cleanup(e.Close)
	setOption(t, e, "Hash", "1")
	setOption(t, e, "EndgamePath", "")
	return e
}

func setOption(t *testing.T, e *Engine, name, value string) {
	t.Helper()
	if err := e.SetOption(name, value); err != nil {
		t.Fatal(err)
	}
}

// searchStart searches the starting position, and leaves out the time taken.
func searchStart(t *testing.T, e *Engine, request Request) Result {
	t.Helper()
	request.Game = board.NewGame(board.Start())
	result, err := e.Search(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	result.Elapsed = 0
	return result
}

func TestOptionsStartAtTheirDefaults(t *testing.T) {
	e := New()
	for _, option := range Options() {
		if got, err := e.Option(option.Name); err != nil || got != option.Default {
			t.Errorf("%s is %q (%v), want %q", option.Name, got, err, option.Default)
		}
		// GUIs send the defaults back.
		setOption(t, e, option.Name, option.Default)
	}
}

func TestSetOption(t *testing.T) {
	for _, test := range []struct{ name, value, want, complaint string }{
		{"hash", " 016 ", "16", ""},
		{"MOVE_OVERHEAD", "0", "0", ""},
		{"Ponder", "TRUE", "true", ""},
		{"Threads", "256", "256", ""},
		{"Threads", "257", "1", `Threads must be a whole number from 1 to 256, not "257"`},
		{"MultiPV", "0", "1", "from 1 to 64"},
		{"Hash", "1.5", "64", "whole number"},
		{"Ponder", "maybe", "false", "true or false"},
		{"Hash", strconv.Itoa(int(memory.TotalMemory()/mebibyte) + 1), "64", "more than this machine's"},
		{"EndgamePath", "", "", ""},
		{"EndgamePath", ".", ".", ""},
		{"EndgamePath", "absent", endgame.DefaultDir(), `EndgamePath "absent": `},
		{"EndgameDriver", "engine.go", "engine.go", ""},
		{"EndgameDriver", "absent", "", `EndgameDriver "absent": `},
		{"EndgameDriver", ".", "", "not a file"},
		{"EndgamePath", "engine.go", endgame.DefaultDir(), "not a folder"},
		{"Contempt", "1", "", `unknown option "Contempt"`},
	} {
		e := New()
		err := e.SetOption(test.name, test.value)
		if (err == nil) != (test.complaint == "") || err != nil && !strings.Contains(err.Error(), test.complaint) {
			t.Errorf("%s %q: got error %v, want %q", test.name, test.value, err, test.complaint)
		}
		if got, _ := e.Option(test.name); got != test.want {
			t.Errorf("%s %q: the value is %q, want %q", test.name, test.value, got, test.want)
		}
	}
}

func TestForgettingMakesASearchRepeat(t *testing.T) {
	request := Request{Limits: Limits{Depth: 8}}
	for name, forget := range map[string]func(*Engine){
		"NewGame":    (*Engine).NewGame,
		"Clear Hash": func(e *Engine) { setOption(t, e, "Clear Hash", "") },
	} {
		e := newSmallEngine(t)
		first := searchStart(t, e, request)
		// Neither of these may cost the table its contents.
		e.Prepare()
		setOption(t, e, "Hash", "1")
		if second := searchStart(t, e, request); second.Nodes >= first.Nodes {
			t.Errorf("the second search took %d nodes and the first %d", second.Nodes, first.Nodes)
		}
		forget(e)
		if again := searchStart(t, e, request); !reflect.DeepEqual(again, first) {
			t.Errorf("after %s: got %+v, want %+v", name, again, first)
		}
	}
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestTheTableIsMadeOnlyWhenNeeded(t *testing.T) {
	var e *Engine
	if bytes := allocatedBy(func() { e = New(); e.NewGame(); setOption(t, e, "Hash", "16") }); bytes > 64<<10 {
		t.Errorf("an unused engine took %d bytes", bytes)
	}
	defer e.Close()
	if bytes := allocatedBy(e.Prepare); bytes < 16*mebibyte {
		t.Errorf("Prepare took only %d bytes", bytes)
	}
	if err := e.SetHashBytes(4096); err != nil {
		t.Fatal(err)
	}
	if result := searchStart(t, e, Request{Limits: Limits{Nodes: 5000}}); result.HashFull < 500 {
		t.Errorf("5000 nodes filled %d thousandths of 4 KiB", result.HashFull)
	}
	if e.SetHashBytes(0) == nil {
		t.Error("an empty table was accepted")
	}
}

func TestRequestAndOptionsReachTheSearch(t *testing.T) {
	e := newSmallEngine(t)
	setOption(t, e, "MultiPV", "3")
	setOption(t, e, "Threads", "2")
	allowed, reports := board.Start().Moves()[2:6], 0
	result := searchStart(t, e, Request{Limits: Limits{Depth: 4}, Moves: allowed, Report: func(Result) {
		reports++
		setOption(t, e, "MultiPV", "1") // neither waits for this search nor changes it
	}})
	if len(result.Lines) != 3 || reports != 4 {
		t.Errorf("got %d lines and %d reports, want 3 and 4", len(result.Lines), reports)
	}
	for _, line := range result.Lines {
		if !slices.Contains(allowed, line.Moves[0]) {
			t.Errorf("%v is not among %v", line.Moves[0], allowed)
		}
	}
}

func TestEndgamePiecesTurnsTheTablesOnAndOff(t *testing.T) {
	position, _ := board.ParseFEN("B:WK32:BK1,K2")
	e := newSmallEngine(t)
	for _, test := range []struct {
		pieces string
		want   board.Value
	}{{"24", board.Win}, {"0", board.Unknown}, {"3", board.Win}, {"2", board.Unknown}} {
		setOption(t, e, "EndgamePieces", test.pieces)
		result, err := e.Search(t.Context(), Request{Game: board.NewGame(position), Limits: Limits{Depth: 2}})
		if err != nil || result.Proven != test.want {
			t.Errorf("with %s pieces: got %v (%v), want %v", test.pieces, result.Proven, err, test.want)
		}
	}
}

func TestMissingTablesGiveAWarning(t *testing.T) {
	e, dir := newSmallEngine(t), t.TempDir()
	setOption(t, e, "EndgamePath", dir)
	if err := os.Remove(dir); err != nil {
		t.Fatal(err)
	}
	var warnings []error
	e.OnWarning(func(err error) { warnings = append(warnings, err) })
	e.Prepare()
	if len(warnings) != 1 || !strings.Contains(warnings[0].Error(), dir) {
		t.Errorf("got %v", warnings)
	}
}

func TestMoveOverheadComesOffTheClockAlone(t *testing.T) {
	clock := Clock{Remaining: time.Second, Increment: time.Second}
	got := shortenClock(Limits{MoveTime: time.Second, Clock: &clock}, 10*time.Millisecond)
	if *got.Clock != (Clock{Remaining: 990 * time.Millisecond, Increment: time.Second}) || got.MoveTime != time.Second || clock.Remaining != time.Second {
		t.Errorf("got %+v with %+v; the caller's clock is %+v", got, *got.Clock, clock)
	}
	e := newSmallEngine(t)
	setOption(t, e, "Move Overhead", "10000")
	if result := searchStart(t, e, Request{Limits: Limits{Clock: &Clock{Remaining: 10 * time.Second}}, Analysis: true}); result.Depth != 1 {
		t.Errorf("with no time to spare, the search reached depth %d", result.Depth)
	}
}

func TestACancelledSearchStillMoves(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	game := board.NewGame(board.Start())
	result, err := newSmallEngine(t).Search(ctx, Request{Game: game})
	if err != nil || game.Play(result.Best()) != nil {
		t.Errorf("got %v, %v", result.Best(), err)
	}
}

func TestAMateLimitIgnoresTheLevel(t *testing.T) {
	e := newSmallEngine(t)
	setOption(t, e, "Level", "1")
	if result := searchStart(t, e, Request{Limits: Limits{Mate: 3}}); result.Depth < 5 {
		t.Errorf("a mate in 3 was given up at depth %d", result.Depth)
	}
}

func TestInvalidRequests(t *testing.T) {
	game := board.NewGame(board.Start())
	for complaint, request := range map[string]Request{
		"no game":      {},
		"negative":     {Game: game, Limits: Limits{Depth: -1}},
		"illegal move": {Game: game, Moves: board.Start().Pass().Moves()},
	} {
		if _, err := newSmallEngine(t).Search(t.Context(), request); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want %q", err, complaint)
		}
	}
}

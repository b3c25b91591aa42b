package search

import (
	"slices"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/tt"
)

func TestSolverPrefersAProofAndThenTheHigherScore(t *testing.T) {
	scoring := func(s Score) *attempt { return &attempt{rootMoves: []rootMove{{score: s}}} }
	for _, pair := range [][2]Score{{120, 0}, {0, -120}, {tableWin - 30, 300}, {30 - tableWin, 0}, {mate - 9, tableWin - 3}} {
		if better, worse := scoring(pair[0]), scoring(pair[1]); !better.beats(worse) || worse.beats(better) {
			t.Errorf("%v is not preferred to %v", pair[0], pair[1])
		}
	}
}

func TestSolverTakesBothAttemptsToTheDepthLimit(t *testing.T) {
	var depths []int
	request := Request{Game: board.NewGame(board.Start()), Limits: Limits{Depth: 9}, Lines: 3, Solve: true}
	request.Report = func(r Result) { depths = append(depths, r.Depth) }
	if result := run(t, newSearcher(), request); result.Depth != 9 || len(result.Lines) != 3 || len(depths) != 2*9 || slices.Max(depths) != 9 {
		t.Errorf("%d lines at depth %d, after reports at depths %v", len(result.Lines), result.Depth, depths)
	}
}

// The limit may fall anywhere, even within the second attempt's first iteration.
func TestSolverHasEveryLineWheneverItStops(t *testing.T) {
	for nodes := uint64(1); nodes < 400; nodes += 3 {
		request := Request{Game: board.NewGame(board.Start()), Limits: Limits{Nodes: nodes}, Lines: 7, Threads: 1 + int(nodes%2), Solve: true}
		var firsts []board.Move
		for _, line := range run(t, newSearcher(), request).Lines {
			if len(line.Moves) > 0 && !slices.Contains(firsts, line.Moves[0]) {
				firsts = append(firsts, line.Moves[0])
			}
		}
		if len(firsts) != 7 {
			t.Fatalf("%d nodes gave lines for %v", nodes, firsts)
		}
	}
}

// Down to extensionDepth, only the attacker's moves on the main line cost depth, and forced captures.
func TestSolverFollowsTheMainLineBeyondItsDepth(t *testing.T) {
	const depth = 12
	result := run(t, newSearcher(), Request{Game: board.NewGame(board.Start()), Limits: Limits{Depth: depth}, Solve: true})
	if line := result.Lines[0].Moves; len(line) < depth*3/2 {
		t.Errorf("depth %d gave a line of %d plies: %v", depth, len(line), line)
	}
}

func TestSolversShareOnlyGoodNewsForTheAttacker(t *testing.T) {
	for _, test := range []struct {
		ply    int
		score  Score
		kind   bound
		shared bool
	}{
		{2, 60, atLeast, true}, {2, 60, exact, true}, {2, 60, atMost, false}, {2, -60, exact, false},
		{1, -60, atMost, true}, {1, -60, exact, true}, {1, -60, atLeast, false}, {1, 60, exact, false},
	} {
		w := newWorker(tt.New(1 << 12))
		w.stack[test.ply] = frame{key: 99, eval: noEval}
		n := node{ply: test.ply, depth: 8, alpha: 0, beta: 1}
		w.style = solvingStyle(tuning.Wide(), 0)
		w.remember(&n, test.score, test.kind, 3)
		w.style = solvingStyle(tuning.Deep(), 1)
		if w.borrow(&n); (n.known.move() == 3) != test.shared {
			t.Errorf("%+v: the other solver has move %d", test, n.known.move())
		}
		// A deeper search of its own may have refuted that news.
		n.known = 9 << depthShift
		if w.borrow(&n); n.known.depth() != 9 {
			t.Errorf("%+v: a shallower record replaced the solver's own", test)
		}
	}
}

func TestSlackGrowsWithTheGapButNeverCoversTheWholeDepth(t *testing.T) {
	slack := func(s style, ply int, score Score) int {
		w := worker{style: s}
		return w.slack(&node{ply: ply, depth: 32, beta: 10, known: record(uint16(score))})
	}
	s := solvingStyle(tuning.Solver{Attacker: tuning.Constants{SlackAbove: 64, SlackBelow: 32}}, 0)
	for score, want := range map[Score]int{10: 0, 50: 10, -30: 5, 90: 20, 3000: 20} {
		if got := slack(s, 2, score); got != want || slack(s, 1, score) != 0 {
			t.Errorf("a score of %v may lack %d plies, want %d, and none for the defender", score, got, want)
		}
	}
	// Otherwise a shallow mistake would stand however long the search went on.
	s = solvingStyle(tuning.Solver{Attacker: tuning.Constants{SlackAbove: 999}}, 0)
	if got := slack(s, 2, 3000); got >= 32 {
		t.Errorf("a record may lack %d plies of 32", got)
	}
}

func TestSolverTurnsScepticalOnceItSeesAWin(t *testing.T) {
	for score, wantSceptical := range map[Score]bool{-200: false, 60: false, 150: true} {
		w := newWorker(tt.New(1 << 16))
		w.prepare(&job{Request: Request{Game: board.NewGame(board.Start())}, ctx: t.Context()}, nil)
		w.listRootMoves()
		w.rootMoves[0].score = score
		a := attempt{solvingStyle(tuning.Deep(), 0), solvingStyle(tuning.Deep().Sceptical(), 0), w.rootMoves, scepticalDepth, 0}
		if w.advance(&a); (w.style != a.hopeful) != wantSceptical {
			t.Errorf("after a score of %v the style is %+v", score, w.style)
		}
	}
}

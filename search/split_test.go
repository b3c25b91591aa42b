package search

import (
	"runtime"
	"slices"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
	"github.com/kelso-checkers/kelso/tt"
)

const manyThreads = 16

// interleave lets the system stop any worker anywhere, on however few cores.
func interleave(t *testing.T) {
	before := runtime.GOMAXPROCS(manyThreads)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

// cases is fewer under the race detector, which runs the short tests.
func cases(count int) int {
	if testing.Short() {
		return count / 4
	}
	return count
}

func helperNodes(s *Searcher) (nodes uint64) {
	for _, w := range s.workers[1:] {
		nodes += w.nodes
	}
	return nodes
}

func TestManyThreadsPlayAGame(t *testing.T) {
	interleave(t)
	s, game := newSearcher(), board.NewGame(board.Start())
	var helped uint64
	for game.Plies() < cases(12) || helped == 0 && game.Plies() < 40 {
		result := run(t, s, Request{Game: game, Limits: Limits{Nodes: 30000}, Threads: manyThreads, Lines: 1 + game.Plies()%2})
		if helped += helperNodes(s); result.Nodes != s.workers[0].nodes+helperNodes(s) {
			t.Errorf("%d nodes are reported, of %d and %d", result.Nodes, s.workers[0].nodes, helperNodes(s))
		}
		if err := game.Play(result.Best()); err != nil {
			t.Fatal(err)
		}
	}
	if helped == 0 {
		t.Error("no helper searched anything")
	}
}

// Without pruning, the way that the work is divided must not change a score.
func TestManyThreadsFindTheScoreOfOne(t *testing.T) {
	interleave(t)
	plain := tuning.Exhaustive()
	plain.ThreatMargin = int(infinity) * 2 // or a leaf's score would depend on the window
	score := func(p board.Position, threads int) Score {
		s := New(tt.New(0)) // a deeper record from another path would change any search's score
		s.Tune(tuning.Set{Play: plain})
		return run(t, s, Request{Game: board.NewGame(p), Limits: Limits{Depth: 7}, Threads: threads}).Score()
	}
	positions := slices.DeleteFunc(testgames.RandomPositions(11, 600), func(p board.Position) bool { return p.Count() < 16 })
	for _, p := range positions[:min(len(positions), cases(24))] {
		if one, many := score(p, 1), score(p, manyThreads); one != many {
			t.Errorf("%v scores %v with one thread, and %v with many", p, one, many)
		}
	}
}

func TestManyThreadsFindTrueMates(t *testing.T) {
	interleave(t)
	solver, mates := newExactSolver(testgames.Position(t, twoKingsAgainstOne)), 0
	for i := 0; i < len(solver.positions) && mates < cases(12); i += len(solver.positions) / 100 {
		game := board.NewGame(solver.positions[i])
		if score := run(t, newSearcher(), Request{Game: game, Limits: Limits{Nodes: 40000}, Threads: manyThreads}).Score(); score.isMate() {
			mates++
			checkMateDistance(t, game, score, solver.toEnd(game))
		}
	}
	if mates < cases(12) {
		t.Errorf("only %d mates were checked", mates)
	}
}

func TestASplitLeavesRefutedMovesFirstAndItsWinnerNext(t *testing.T) {
	s := &split{node: node{alpha: 10}, order: order{0, 1, 2, 3, 4, 5}}
	copy(s.scores[1:], []Score{-infinity, 4, 30, 7, 25})
	s.winner.Store(5)
	next, best := s.gather(1, 2)
	if winner, _ := s.order.at(next); best != 7 || winner != 5 || !slices.Equal(s.order[:next], order{0, 2, 4}) {
		t.Errorf("the order is %v, the next move is number %d, and the best score %d", s.order, next, best)
	}
}

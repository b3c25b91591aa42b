package search

import (
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

// These hold however the system runs the threads. Package solve tests many in lock step.

func TestThreadsShareOneLimitAndCountEveryNode(t *testing.T) {
	const threads, limit = 4, 30000
	s := newSearcher()
	result := run(t, s, Request{Game: board.NewGame(board.Start()), Limits: Limits{Nodes: limit}, Threads: threads, Lines: 2})
	total := s.worker.nodes
	for _, helper := range s.helpers {
		total += helper.worker.nodes
	}
	if len(s.helpers) != threads-1 || result.Nodes != total || total < limit || total > limit+2*threads*checkInterval {
		t.Errorf("%d helpers and the leader searched %d nodes, and report %d", len(s.helpers), total, result.Nodes)
	}
}

func TestThreadsFindTrueMates(t *testing.T) {
	solver, mates := newExactSolver(testgames.Position(t, twoKingsAgainstOne)), 0
	for i := 0; i < len(solver.positions); i += len(solver.positions) / 40 {
		game := board.NewGame(solver.positions[i])
		if score := run(t, newSearcher(), Request{Game: game, Limits: Limits{Depth: 16}, Threads: 4}).Score(); score.isMate() {
			mates++
			checkMateDistance(t, game, score, solver.toEnd(game))
		}
	}
	if mates == 0 {
		t.Error("no mate was checked")
	}
}

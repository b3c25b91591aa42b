package train

import (
	"context"
	"math"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/search"
)

const (
	// shownScore is a little over a man, so that a win once shown seldom slips back.
	shownScore = 112
	// A score counts only after one part in warmUpShare of the nodes, since the first iterations are guesses.
	warmUpShare = 40

	// Costs are in doublings of the nodes.
	missCost, shortfallCost = 0.3, 3 // for a win not shown, and up to this much more as its score falls to zero
	hopeCost, falseWinCost  = 2, 6   // for a draw: up to this much as its score rises, or this if shown as a win
)

// Goal is what a solver should make of a position. Its text is the label in a file of problems.
type Goal string

// The goals.
const (
	ShowWin  Goal = "win"
	ProveWin Goal = "proof"
	SeeDraw  Goal = "draw"
)

// Problem is a position whose value is known: a win for the mover, or a draw.
type Problem struct {
	Position board.Position
	Goal     Goal
}

// effort is what a solver made of a position.
type effort struct {
	nodes uint64
	score search.Score
	shown bool // as a win, or proven if that was the goal
}

// solve searches until the position shows as a win, or the nodes run out.
func (p *player) solve(ctx context.Context, problem Problem, nodes uint64) effort {
	shows := func(r search.Result) bool {
		return r.Proven == board.Win || problem.Goal != ProveWin && r.Score() >= shownScore
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var first effort
	p.searcher.Reset()
	result := p.searcher.Search(ctx, search.Request{
		Game: board.NewGame(problem.Position), Limits: search.Limits{Nodes: nodes}, Tables: p.tables, Solve: true,
		Report: func(r search.Result) {
			if !first.shown && shows(r) && r.Nodes > nodes/warmUpShare {
				first = effort{r.Nodes, r.Score(), true}
				stop()
			}
		},
	})
	if first.shown {
		return first
	}
	return effort{result.Nodes, result.Score(), shows(result)}
}

// cost grades a solver on one problem. Nodes to a win tell two solvers apart far
// sooner than a count of wins, and draws keep them from simply turning hopeful.
// For a proof it is graded as the finisher.
func (p *player) cost(ctx context.Context, solver tuning.Solver, problem Problem) float64 {
	set := tuning.Default()
	if set.Solvers = []tuning.Solver{solver}; problem.Goal == ProveWin {
		set.Solvers[0], set.Finisher = tuning.Wide(), solver
	}
	p.searcher.Tune(set)
	limit := p.nodes
	if problem.Goal == SeeDraw {
		limit = max(limit/4, 1) // a draw always uses all that it is given
	}
	e := p.solve(ctx, problem, limit)
	progress := float64(min(max(e.score, 0), shownScore)) / shownScore
	// The sixteenth keeps problems that are easy anyway from counting much.
	doublings := func(nodes uint64) float64 { return math.Log2(1 + 16*float64(nodes)/float64(limit)) }
	switch {
	case problem.Goal == SeeDraw && e.shown:
		return falseWinCost
	case problem.Goal == SeeDraw:
		return hopeCost * progress
	case e.shown:
		return doublings(e.nodes)
	}
	return doublings(limit) + missCost + shortfallCost*(1-progress)
}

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

// Problem is a position whose value is known: a win for the mover, or a draw.
type Problem struct {
	Position board.Position
	Drawn    bool
}

// effort is what a solver made of a position.
type effort struct {
	nodes uint64
	score search.Score
	shown bool // as a win
}

// solve searches until the position shows as a win, or the nodes run out.
func (p *player) solve(ctx context.Context, position board.Position, nodes uint64) effort {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var first effort
	p.searcher.Reset()
	result := p.searcher.Search(ctx, search.Request{
		Game: board.NewGame(position), Limits: search.Limits{Nodes: nodes}, Tables: p.tables, Solve: true,
		Report: func(r search.Result) {
			if !first.shown && r.Score() >= shownScore && r.Nodes > nodes/warmUpShare {
				first = effort{r.Nodes, r.Score(), true}
				stop()
			}
		},
	})
	if first.shown {
		return first
	}
	return effort{result.Nodes, result.Score(), result.Score() >= shownScore}
}

// cost grades a solver on one problem. Nodes to a win tell two solvers apart far
// sooner than a count of wins, and draws keep them from simply turning hopeful.
func (p *player) cost(ctx context.Context, solver tuning.Solver, problem Problem) float64 {
	p.searcher.Tune(tuning.Set{Play: tuning.Tuned(), Solvers: []tuning.Solver{solver}})
	limit := p.nodes
	if problem.Drawn {
		limit = max(limit/4, 1) // a draw always uses all that it is given
	}
	e := p.solve(ctx, problem.Position, limit)
	progress := float64(max(e.score, 0)) / shownScore
	// The sixteenth keeps problems that are easy anyway from counting much.
	doublings := func(nodes uint64) float64 { return math.Log2(1 + 16*float64(nodes)/float64(limit)) }
	switch {
	case problem.Drawn && e.shown:
		return falseWinCost
	case problem.Drawn:
		return hopeCost * progress
	case e.shown:
		return doublings(e.nodes)
	}
	return doublings(limit) + missCost + shortfallCost*(1-progress)
}

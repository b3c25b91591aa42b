package train

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/search"
)

const (
	// glanceNodes is the search that plays the games, and that a drawn problem deceives.
	glanceNodes = 1500
	// A win is a problem if it takes over one part in hardShare of the solver's nodes.
	hardShare = 8
	// A draw is a problem if it scores this much at a glance.
	temptingScore = 35
)

// Composer makes problems from Kelso's own endings. Their values are the solver's opinion, not proofs.
type Composer struct {
	glancer, solver *player
	random          *rand.Rand
	goal            Goal // for a win
}

// NewComposer returns a Composer of problems that take the solver up to so many nodes.
// The goal is [ShowWin], which brings draws too, or [ProveWin].
func NewComposer(goal Goal, seed, nodes uint64, tables *endgame.Tables) *Composer {
	return &Composer{
		glancer: newPlayer(SelfPlay{Nodes: glanceNodes, Tables: tables}),
		solver:  newPlayer(SelfPlay{Nodes: nodes, Tables: tables}),
		goal:    goal,
		random:  rand.New(rand.NewPCG(seed, 0)),
	}
}

// Next returns a win that is hard to see or to prove, or a draw that looks like a win.
func (c *Composer) Next(ctx context.Context) (Problem, error) {
	for {
		c.glancer.endingPieces = 8 + 2*c.random.IntN(4)
		problem, found := c.playOut(ctx, c.glancer.endingStart(ctx, c.random))
		if found || ctx.Err() != nil {
			return problem, ctx.Err()
		}
	}
}

// playOut plays until the result is plain, and looks for a problem on the way to it.
func (c *Composer) playOut(ctx context.Context, game *board.Game) (problem Problem, found bool) {
	if lead(c.glancer.think(ctx, game)) > undecidedScore {
		return Problem{}, false
	}
	referee, value := referee{decisive: shownScore}, board.Unknown
	if c.goal == ProveWin {
		referee.decisive = math.MaxInt16 // only a proof ends the game
	}
	tempting, highest := game.Position(), search.Score(0)
	for game.Position().HasMove() && !game.Status().IsDraw() && ctx.Err() == nil {
		if value = c.glancer.prober.Probe(game.Position()); value != board.Unknown {
			break
		}
		result := c.glancer.think(ctx, game)
		if value = referee.judge(result); value != board.Unknown {
			break
		}
		if result.Score() > highest {
			tempting, highest = game.Position(), result.Score()
		}
		mustPlay(game, result.Best())
	}
	switch {
	case value == board.Win:
		return c.hardWin(ctx, game, game.Plies())
	case value == board.Loss:
		return c.hardWin(ctx, game, game.Plies()-1)
	case highest < temptingScore || c.goal == ProveWin:
		return Problem{}, false
	}
	problem = Problem{tempting, SeeDraw}
	score := c.solver.solve(ctx, problem, c.solver.nodes).score
	return problem, max(score, -score) <= drawnScore
}

// hardWin goes back through a won game, from the winner's last turn, until the goal is hard to reach.
func (c *Composer) hardWin(ctx context.Context, game *board.Game, last int) (problem Problem, found bool) {
	for ply := last; ply >= 0; ply -= 4 {
		problem = Problem{game.PositionAt(ply), c.goal}
		if e := c.solver.solve(ctx, problem, c.solver.nodes); !e.shown || e.nodes > c.solver.nodes/hardShare {
			return problem, e.shown
		}
	}
	return Problem{}, false
}

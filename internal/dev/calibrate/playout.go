package calibrate

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

const (
	// A play-out is drawn after deadPlies in a row within deadScore of level.
	deadScore, deadPlies = 4, 4
	// The side that is ahead gets one part in leaderParts of the nodes. One slip
	// loses a drawn position, while a won one mostly stays won.
	leaderParts = 3
)

// playOut returns a position's value: exactly if the judge's first search
// proves it, and otherwise as the result of a game from there.
func playOut(ctx context.Context, judge *engine.Engine, position board.Position, nodes uint64) (value board.Value, exact bool) {
	judge.NewGame()
	game, limit, dead := board.NewGame(position), nodes, 0
	for ctx.Err() == nil && !game.Status().IsDraw() && dead < deadPlies {
		result := judgeMove(ctx, judge, game, limit)
		if value = result.Proven; value != board.Unknown {
			if game.Plies()%2 == 1 {
				value = value.Opposite()
			}
			return value, game.Plies() == 0
		}
		if dead++; max(result.Score(), -result.Score()) > deadScore {
			dead = 0
		}
		if limit = nodes; result.Score() < 0 {
			limit /= leaderParts
		}
		if game.Play(result.Best()) != nil {
			break
		}
	}
	return board.Draw, false
}

// judgeMove stops at a proof, and spends little on a forced move.
func judgeMove(ctx context.Context, judge *engine.Engine, game *board.Game, nodes uint64) engine.Result {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if len(game.Position().Moves()) == 1 {
		nodes = min(nodes, firstObserved)
	}
	return analyse(ctx, judge, game, max(nodes, 1), func(r engine.Result) {
		if r.Proven != board.Unknown {
			stop()
		}
	})
}

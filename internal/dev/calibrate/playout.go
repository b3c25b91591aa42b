package calibrate

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

const (
	// A play-out is drawn after deadPlies in a row within deadScore of level.
	deadScore, deadPlies = 5, 4
	// It is won after as many beyond routScore, unless so few pieces are left that there may be a fortress.
	routScore, fortressPieces = 150, 9
	// The side that is ahead gets one part in leaderParts of the nodes. One slip
	// loses a drawn position, while a won one mostly stays won.
	leaderParts = 3
)

// playOut returns the value that the judge proves for a position, at once or after playing on from it.
func playOut(ctx context.Context, judge *engine.Engine, position board.Position, nodes uint64) (value board.Value) {
	judge.NewGame()
	game, limit, dead, routed := board.NewGame(position), nodes, 0, 0
	for ctx.Err() == nil && !game.Status().IsDraw() && dead < deadPlies {
		result := judgeMove(ctx, judge, game, limit)
		lead := max(result.Score(), -result.Score())
		dead, routed = streak(dead, lead <= deadScore), streak(routed, lead >= routScore && game.Position().Count() > fortressPieces)
		if value = result.Proven; value == board.Unknown && routed >= deadPlies {
			if value = board.Win; result.Score() < 0 {
				value = board.Loss
			}
		}
		if value != board.Unknown {
			if game.Plies()%2 == 1 {
				value = value.Opposite()
			}
			return value
		}
		if limit = nodes; result.Score() < 0 {
			limit /= leaderParts
		}
		if game.Play(result.Best()) != nil {
			break
		}
	}
	return board.Draw
}

func streak(length int, goesOn bool) int {
	if goesOn {
		return length + 1
	}
	return 0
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

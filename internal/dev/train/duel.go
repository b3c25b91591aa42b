package train

import (
	"context"
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

// Openings with a lead in this range are won about as often as they are drawn,
// so that the most pairs of games tell their players apart.
const minDuelLead, maxDuelLead = 14, 40

// duel plays two sets of constants against each other.
type duel [2]*player

func newDuel(nodes uint64, tables *endgame.Tables) *duel {
	run := SelfPlay{Nodes: nodes, Tables: tables}
	return &duel{newPlayer(run), newPlayer(run)}
}

// playPair plays one opening from both sides, and returns the first set's wins less its losses.
func (d *duel) playPair(ctx context.Context, sets [2]tuning.Constants, random *rand.Rand) int {
	opening := d.opening(ctx, random)
	return int(d.play(ctx, opening, sets[0], sets[1])) - int(d.play(ctx, opening, sets[1], sets[0]))
}

func (d *duel) opening(ctx context.Context, random *rand.Rand) board.Position {
	d[0].restart(tuning.Default())
	for {
		game := randomOpening(random)
		if score := lead(d[0].think(ctx, game)); score >= minDuelLead && score <= maxDuelLead || ctx.Err() != nil {
			return game.Position()
		}
	}
}

// play returns Black's result.
func (d *duel) play(ctx context.Context, opening board.Position, black, white tuning.Constants) board.Value {
	d[board.Black].restart(tuning.Set{Play: black})
	d[board.White].restart(tuning.Set{Play: white})
	game, referee := board.NewGame(opening), referee{decisive: winningScore}
	for {
		if value := d[0].known(game.Position()); value != board.Unknown {
			return value
		}
		mover := game.Position().Turn()
		if only := game.Position().Moves(); len(only) == 1 && game.Position().HasCapture() {
			mustPlay(game, only[0])
			continue
		}
		result := d[mover].think(ctx, game)
		if game.Status().IsDraw() || ctx.Err() != nil {
			return board.Draw
		}
		if value := referee.judge(result); value != board.Unknown {
			return seenByBlack(mover, value)
		}
		mustPlay(game, result.Best())
	}
}

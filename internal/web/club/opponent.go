package club

import (
	"context"
	"errors"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// levelScore is the largest score that the engine does not count as being
// better. Dead draws beyond the endgame tables wander this far from zero.
const levelScore = 10

// reply makes the engine's move, unless the game changes first.
func (g *Game) reply(ctx context.Context, version, level int) {
	move, failure := g.chooseMove(ctx, version, level)
	if ctx.Err() != nil {
		return
	}
	// The only refusal is ErrStale, and then the move is no longer wanted.
	_ = g.at(version, func() error {
		if failure == nil {
			failure = g.play(move)
		}
		if failure != nil {
			g.advance(lossFor(g.turn(), "resignation", "resigned: "+failure.Error()))
		}
		return nil
	})
}

func (g *Game) chooseMove(ctx context.Context, version, level int) (board.Move, error) {
	opponent, err := g.club.opponents.borrow(ctx, task{game: g.id, level: level, lines: 1})
	if err != nil {
		return board.Move{}, err
	}
	defer g.club.opponents.giveBack(opponent)

	// The clock is read only now, since it ran during the wait for an engine.
	request := engine.Request{Limits: engine.Limits{MoveTime: g.club.moveTime}}
	err = g.at(version, func() error {
		request.Game = g.played.Clone()
		if g.clock != nil {
			request.Limits.Clock = &engine.Clock{Remaining: g.clock.remaining(g.turn()), Increment: g.clock.increment}
		}
		return nil
	})
	if err != nil {
		return board.Move{}, err
	}
	result, err := opponent.Search(ctx, request)
	return result.Best(), err
}

// OfferDraw offers a draw for the person to move. Another person is taken to
// have agreed already. The engine, judging at full strength, accepts unless it
// is better; if it declines, nothing changes.
func (g *Game) OfferDraw(ctx context.Context, version int) error {
	if g.players[board.Black].isEngine() || g.players[board.White].isEngine() {
		// A short search, since the person's clock runs meanwhile.
		judgement := engine.Request{Limits: engine.Limits{MoveTime: max(g.club.moveTime/4, 1)}, Analysis: true}
		result, err := g.consult(ctx, version, judgement)
		if err != nil {
			return err
		}
		if engineScore := -result.Score(); engineScore > levelScore {
			return nil
		}
	}
	return g.at(version, func() error {
		if err := g.checkInPlay(); err != nil {
			return err
		}
		g.advance(agreement())
		return nil
	})
}

// Hint returns the move that the engine would play, at full strength, for the person to move.
func (g *Game) Hint(ctx context.Context, version int) (board.Move, error) {
	result, err := g.consult(ctx, version, engine.Request{Limits: engine.Limits{MoveTime: g.club.moveTime}})
	return result.Best(), err
}

// consult puts a request about the position in which a person is to move.
func (g *Game) consult(ctx context.Context, version int, request engine.Request) (result engine.Result, err error) {
	err = g.at(version, func() error {
		request.Game = g.played.Clone()
		return g.checkPersonToMove()
	})
	if err != nil {
		return result, err
	}
	err = g.withAdviser(ctx, 1, func(ctx context.Context, adviser *engine.Engine) error {
		result, err = adviser.Search(ctx, request)
		return errors.Join(err, ctx.Err())
	})
	return result, err
}

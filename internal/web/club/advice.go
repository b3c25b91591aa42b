package club

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web/limit"
)

// adviserWait is long enough for a whole class to ask at once.
const adviserWait = 2 * time.Minute

// ForAnalysis returns the first so many plies, unless the game is live between people.
func (g *Game) ForAnalysis(plies int) (*board.Game, error) {
	played, err := g.finishedOrCasual()
	if err != nil {
		return nil, err
	}
	if plies < 0 || plies > played.Plies() {
		return nil, fmt.Errorf("ply must be from 0 to %d, not %d", played.Plies(), plies)
	}
	for played.Plies() > plies {
		played.Undo()
	}
	return played, nil
}

// Hint returns the move that the engine would play, at full strength, for the person to move.
func (g *Game) Hint(ctx context.Context, c Command) (board.Move, error) {
	result, err := g.consult(ctx, c, engine.Request{Limits: engine.Limits{MoveTime: g.club.moveTime}})
	return result.Best(), err
}

// consult puts a request about the position in which a person is to move.
func (g *Game) consult(ctx context.Context, c Command, request engine.Request) (result engine.Result, err error) {
	if _, err := g.finishedOrCasual(); err != nil {
		return result, err
	}
	err = g.at(c.Version, func() error {
		request.Game = g.played.Clone()
		return g.checkPersonToMove()
	})
	if err != nil {
		return result, err
	}
	err = g.club.Advise(ctx, c.Client, g.id, 1, limit.Brief, func(ctx context.Context, adviser *engine.Engine) error {
		result, err = adviser.Search(ctx, request)
		return errors.Join(err, ctx.Err())
	})
	return result, err
}

// finishedOrCasual returns a copy of the moves, unless the game is live between
// people. Such a game never comes back to life, so the answer holds.
func (g *Game) finishedOrCasual() (*board.Game, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.checkFlag(); g.live() {
		return nil, ErrLive
	}
	return g.played.Clone(), nil
}

// Advise calls use with an engine at full strength that reports so many lines, when
// the client's turn comes, and charges it for the time. Calls with the same key may
// share what the engine learns. The context also ends when the club closes, and for
// [limit.Yielding] work when it has had a move time and the engine is wanted.
func (c *Club) Advise(ctx context.Context, client Client, key string, lines int, span limit.Span, use func(context.Context, *engine.Engine) error) error {
	if err := client.checkAllowance(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.life, cancel)()

	busy := fmt.Errorf("%w: no engine for analysis came free in %v; try again soon", ErrBusy, adviserWait)
	waiting, stopWaiting := context.WithTimeoutCause(ctx, adviserWait, busy)
	defer stopWaiting()
	wanted, want := context.WithCancel(ctx)
	defer want()
	var yield func()
	switch span {
	case limit.Yielding:
		yield = want
	case limit.Long:
		release, err := c.advisers.longWork.Acquire(waiting, client.Allowance, nil)
		if err != nil {
			return err
		}
		defer release()
	}
	adviser, err := c.advisers.borrow(waiting, task{key, fullStrength, lines, client.Allowance}, yield)
	if err != nil {
		return err
	}
	defer c.advisers.giveBack(adviser)
	// What went ahead of it in the queue may have used the allowance up.
	if err := client.checkAllowance(); err != nil {
		return err
	}
	defer client.spendSince(time.Now())
	defer time.AfterFunc(c.moveTime, func() { context.AfterFunc(wanted, cancel) }).Stop()
	return use(ctx, adviser.Engine)
}

package club

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// adviserWait lets a few hints, or an abandoned search, give their engines back.
const adviserWait = 3 * time.Second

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
	err = g.club.Advise(ctx, c.Client, g.id, 1, func(ctx context.Context, adviser *engine.Engine) error {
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

// Advise calls use with an engine at full strength that reports so many lines,
// and a context that also ends when the club closes. The time is charged to the
// client. Calls with the same key may share what the engine learns.
func (c *Club) Advise(ctx context.Context, client Client, key string, lines int, use func(context.Context, *engine.Engine) error) error {
	if err := client.checkAllowance(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.life, cancel)()

	busy := fmt.Errorf("%w: all %d of its engines for analysis are in use; try again soon", ErrBusy, cap(c.advisers.loans))
	waiting, stopWaiting := context.WithTimeoutCause(ctx, adviserWait, busy)
	defer stopWaiting()
	adviser, err := c.advisers.borrow(waiting, task{game: key, level: fullStrength, lines: lines})
	if err != nil {
		return err
	}
	defer c.advisers.giveBack(adviser)
	defer client.spendSince(time.Now())
	return use(ctx, adviser.Engine)
}

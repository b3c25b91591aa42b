package club

import (
	"context"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// levelScore is the largest score that the engine does not count as being
// better. Dead draws beyond the endgame tables wander this far from zero.
const levelScore = 10

// reply makes the bot's move, unless the game changes first.
func (g *Game) reply(ctx context.Context, version, level int, payer Client) {
	move, failure := g.chooseMove(ctx, version, level, payer)
	if ctx.Err() != nil {
		return
	}
	// A stale move is no longer wanted, and one that cannot be stored is tried again.
	_ = g.at(version, func() error {
		return g.change(func() error {
			if failure == nil {
				failure = g.play(move, g.now())
			}
			if failure != nil {
				g.advance(lossFor(g.turn(), "resignation", "resigned: "+failure.Error()), g.now())
			}
			return nil
		})
	})
}

func (g *Game) chooseMove(ctx context.Context, version, level int, payer Client) (board.Move, error) {
	pool := g.club.weakBots
	if level == fullStrength {
		pool = g.club.strongBot
	}
	bot, err := pool.borrow(ctx, task{game: g.id, level: level, lines: 1, payer: payer.Allowance}, nil)
	if err != nil {
		return board.Move{}, err
	}
	defer pool.giveBack(bot)
	defer payer.spendSince(time.Now())

	// The clock is read only now, since it ran during the wait for an engine.
	request := engine.Request{Limits: engine.Limits{MoveTime: pool.share(bot, g.club.moveTime)}}
	err = g.at(version, func() error {
		request.Game = g.played.Clone()
		if g.Clock != nil {
			remaining := g.Clock.remaining(g.turn(), g.now())
			request.Limits.Clock = &engine.Clock{Remaining: remaining.duration(), Increment: g.Clock.Increment.duration()}
		}
		return nil
	})
	if err != nil {
		return board.Move{}, err
	}
	result, err := bot.Search(ctx, request)
	return result.Best(), err
}

// OfferDraw offers a draw, or accepts the other person's offer. At one board
// they are taken to have agreed already. A bot, judging at full strength on the
// person's turn, accepts unless it is better; if it declines, nothing changes.
func (g *Game) OfferDraw(ctx context.Context, c Command) error {
	var againstBot bool
	if g.locked(func() { againstBot = g.level() != 0 }); againstBot {
		// A short search, since the person's clock runs meanwhile.
		judgement := engine.Request{Limits: engine.Limits{MoveTime: max(g.club.moveTime/4, 1)}, Analysis: true}
		result, err := g.consult(ctx, c, judgement)
		if err != nil {
			return err
		}
		if botsScore := -result.Score(); botsScore > levelScore {
			return nil
		}
	}
	return g.command(c, func(side board.Color) error {
		if g.seated() {
			return g.propose(offerDraw, side, c.Version)
		}
		if err := g.checkInPlay(); err != nil {
			return err
		}
		return g.end(agreement())
	})
}

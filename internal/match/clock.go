package match

import (
	"time"

	"github.com/kelso-checkers/kelso/internal/match/client"
)

// clock is one side's clock in one game.
type clock struct {
	client.Clock
	control client.TimeControl
}

func newClock(control client.TimeControl) clock {
	return clock{client.Clock{Remaining: control.FirstMove(), Increment: control.Increment, MovesToGo: control.Moves}, control}
}

// punch records a move that was made in time.
func (c *clock) punch(elapsed time.Duration) {
	c.Remaining = max(c.Remaining-elapsed, 0) + c.Increment
	if c.MovesToGo == 1 {
		c.Remaining += c.control.Base
		c.MovesToGo = c.control.Moves
	} else if c.MovesToGo > 1 {
		c.MovesToGo--
	}
}

// bank holds what an engine has saved of its time per move, or owes. Some
// engines stop on the dot and others take the time as a hint, so asking each
// for the same time would not give each the same. The balance is carried from
// game to game, because most is saved in endings, too late to be spent.
type bank struct{ balance time.Duration }

const (
	// repayMoves and spendMoves are how many moves a balance is spread over.
	// Savings come in bursts, and are spent slowly so that play stays even.
	repayMoves = 8
	spendMoves = 32
	// maxAllowance bounds one move, in multiples of the time per move.
	maxAllowance = 4
	// maxBalance, in the same unit, keeps one stall from starving many games.
	maxBalance = 256
)

// allowance returns the time to ask for.
func (b *bank) allowance(moveTime time.Duration) time.Duration {
	share := b.balance / spendMoves
	if b.balance < 0 {
		share = b.balance / repayMoves
	}
	return min(max(moveTime+share, moveTime/10, time.Millisecond), maxAllowance*moveTime)
}

func (b *bank) settle(moveTime, elapsed time.Duration) {
	b.balance = min(max(b.balance+moveTime-elapsed, -maxBalance*moveTime), maxBalance*moveTime)
}

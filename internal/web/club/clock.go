package club

import (
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// clock is a game's two clocks. A nil clock is a casual game's, and does nothing.
type clock struct {
	increment time.Duration
	left      [2]time.Duration   // as the present turn began
	earlier   [][2]time.Duration // as each earlier turn began, for taking back
	turn      board.Color
	started   time.Time // zero while stopped
}

func newClock(each, increment time.Duration) *clock {
	return &clock{increment: increment, left: [2]time.Duration{each, each}}
}

func (c *clock) running() bool { return c != nil && !c.started.IsZero() }

func (c *clock) remaining(side board.Color) time.Duration {
	if c.running() && side == c.turn {
		return max(c.left[side]-time.Since(c.started), 0)
	}
	return c.left[side]
}

func (c *clock) flagged() bool { return c.running() && c.remaining(c.turn) == 0 }

func (c *clock) start(side board.Color) {
	if c != nil {
		c.turn, c.started = side, time.Now()
	}
}

func (c *clock) stop() {
	if c.running() {
		c.left[c.turn], c.started = c.remaining(c.turn), time.Time{}
	}
}

// press ends a turn with a move.
func (c *clock) press() {
	if c != nil {
		c.earlier = append(c.earlier, c.left)
		c.stop()
		c.left[c.turn] += c.increment
	}
}

// rewind undoes a press, and leaves the clock stopped.
func (c *clock) rewind() {
	if c != nil {
		last := len(c.earlier) - 1
		c.left, c.earlier, c.started = c.earlier[last], c.earlier[:last], time.Time{}
	}
}

package club

import "github.com/kelso-checkers/kelso/board"

// clock is a game's two clocks, read against the club's uptime. A nil clock is
// a casual game's, and does nothing.
type clock struct {
	Increment millis      `json:"increment_ms"`
	Left      [2]millis   `json:"left_ms"`    // as the present turn began
	Earlier   []millis    `json:"earlier_ms"` // the mover's as each earlier turn began, for taking back
	Turn      board.Color `json:"turn"`
	Running   bool        `json:"running"`
	Started   millis      `json:"started_ms"`
}

func (c *clock) running() bool { return c != nil && c.Running }

func (c *clock) deadline() millis { return c.Started + c.Left[c.Turn] }

func (c *clock) remaining(side board.Color, now millis) millis {
	if c.Running && side == c.Turn {
		return max(c.deadline()-now, 0)
	}
	return c.Left[side]
}

func (c *clock) flagged(now millis) bool { return c.running() && now >= c.deadline() }

func (c *clock) start(side board.Color, now millis) {
	if c != nil {
		c.Turn, c.Running, c.Started = side, true, now
	}
}

func (c *clock) stop(now millis) {
	if c.running() {
		c.Left[c.Turn], c.Running = c.remaining(c.Turn, now), false
	}
}

// press ends a side's turn with a move.
func (c *clock) press(side board.Color, now millis) {
	if c != nil {
		c.Earlier = append(c.Earlier, c.Left[side])
	}
	if c.running() {
		c.stop(now)
		c.Left[side] += c.Increment
	}
}

// rewind undoes a side's press, and leaves the clock stopped.
func (c *clock) rewind(side board.Color) {
	if c != nil {
		last := len(c.Earlier) - 1
		c.Left[side], c.Earlier, c.Running = c.Earlier[last], c.Earlier[:last], false
	}
}

package club

import "github.com/kelso-checkers/kelso/board"

// clock is a game's two clocks, read against the club's uptime. A nil clock is
// a casual game's, and does nothing.
type clock struct {
	Increment millis      `json:"increment_ms"`
	Left      [2]millis   `json:"left_ms"`           // as the present turn began
	Earlier   []millis    `json:"earlier_ms"`        // the mover's as each earlier turn began
	Used      millis      `json:"used_ms,omitempty"` // of the present turn, before the clock last stopped
	Turn      board.Color `json:"turn"`
	Running   bool        `json:"running"`
	Started   millis      `json:"started_ms"`
	// Held keeps a side's clock from starting until its player has seen the game.
	Held [2]bool `json:"held"`
	// Run names the run of the server in which the clock was last in use.
	Run string `json:"run,omitempty"`
}

func (c *clock) running() bool { return c != nil && c.Running }

func (c *clock) deadline() millis { return c.Started + c.Left[c.Turn] - c.Used }

func (c *clock) remaining(side board.Color, now millis) millis {
	switch {
	case side != c.Turn:
		return c.Left[side]
	case c.Running:
		return max(c.deadline()-now, 0)
	}
	return c.Left[side] - c.Used
}

func (c *clock) flagged(now millis) bool { return c.running() && now >= c.deadline() }

func (c *clock) start(side board.Color, now millis) {
	if c != nil {
		c.Turn, c.Running, c.Started = side, !c.Held[side], now
	}
}

func (c *clock) stop(now millis) {
	if c.running() {
		c.Used, c.Running = c.Left[c.Turn]-c.remaining(c.Turn, now), false
	}
}

// press ends a side's turn with a move.
func (c *clock) press(side board.Color, now millis) {
	if c == nil {
		return
	}
	c.Earlier = append(c.Earlier, c.Left[side])
	if c.Left[side] = c.remaining(side, now); c.Running {
		c.Left[side] += c.Increment
	}
	c.Used, c.Running = 0, false
}

// rewind undoes a side's press, and leaves the clock stopped.
func (c *clock) rewind(side board.Color) {
	if c != nil {
		last := len(c.Earlier) - 1
		c.Left[side], c.Earlier, c.Used, c.Running = c.Earlier[last], c.Earlier[:last], 0, false
	}
}

// afterPress returns what a side's clock showed after the nth press of either, counted from 0.
func (c *clock) afterPress(n int, side board.Color) millis {
	if n+2 < len(c.Earlier) {
		return c.Earlier[n+2]
	}
	return c.Left[side]
}

// resume fits the clock of a stored game to the present. The server's downtime
// costs nothing, and nor does the time until each person is back.
func (s *state) resume(u *uptime) error {
	c := s.Clock
	if c == nil || s.Ending != nil {
		return nil
	}
	if s.Seats[s.turn()].isBot() {
		c.Running = false // its search ended when the game left memory
	}
	if c.Run != u.run {
		stopped, err := u.endOf(c.Run)
		if stopped = max(stopped, c.Started); err != nil || c.flagged(stopped) {
			return err
		}
		c.stop(stopped)
		c.Run, c.Held = u.run, [2]bool{!s.Seats[board.Black].isBot(), !s.Seats[board.White].isBot()}
	}
	if !c.Running {
		c.start(s.turn(), u.now())
	}
	return nil
}

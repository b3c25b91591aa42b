package tablefile

import "github.com/kelso-checkers/kelso/board"

// Tally sums up the positions of a table, those with a capture included.
type Tally struct {
	Wins, Losses, Draws uint64
	// LongestWin is the most plies that a win needs to reach a capture, a step
	// of a man or the end of the game.
	LongestWin uint64
}

// Positions returns the number of positions counted.
func (t Tally) Positions() uint64 { return t.Wins + t.Losses + t.Draws }

// Count adds one position.
func (t *Tally) Count(value board.Value) {
	switch value {
	case board.Win:
		t.Wins++
	case board.Loss:
		t.Losses++
	case board.Draw:
		t.Draws++
	}
}

// Add takes in the positions of another tally.
func (t *Tally) Add(other Tally) {
	t.Wins += other.Wins
	t.Losses += other.Losses
	t.Draws += other.Draws
	t.LongestWin = max(t.LongestWin, other.LongestWin)
}

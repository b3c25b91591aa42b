// Package record is the stored form of a match: what is known of each game, and
// the PDN tags that hold it. The runner writes it, and reports read it.
package record

import (
	"encoding/json"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
)

// Ending is the reason that a game ended.
type Ending string

// The endings by the rules, by adjudication, and by forfeit.
const (
	NoMoves         Ending = "no moves"
	Repetition      Ending = "repetition"
	FortyMoves      Ending = "40-move rule"
	AdjudicatedWin  Ending = "adjudicated win"
	AdjudicatedDraw Ending = "adjudicated draw"
	Tables          Ending = "endgame tables"
	Crash           Ending = "crash"
	Hang            Ending = "hang"
	IllegalMove     Ending = "illegal move"
	TimeLoss        Ending = "time loss"
	unrecorded      Ending = "not recorded"
)

// IsForfeit reports whether the loser failed, and was not outplayed.
func (e Ending) IsForfeit() bool {
	return e == Crash || e == Hang || e == IllegalMove || e == TimeLoss
}

// Result is what the statistics need to know of a game.
type Result struct {
	// Number is the game's place in the schedule, from 1.
	Number int
	Names  [2]string // by colour
	// Outcome is Black's.
	Outcome board.Value
	Ending  Ending
	// Detail says what a forfeiting engine did.
	Detail string
	Plies  int
	Effort [2]Effort // by colour

	Identity Identity
	Entrants [2]Entrant // by colour
	Opening  ballots.Opening
	Title    ballots.Title
}

// Loser returns the name of the engine that lost, or "" for a draw.
func (r Result) Loser() string {
	switch r.Outcome {
	case board.Win:
		return r.Names[board.White]
	case board.Loss:
		return r.Names[board.Black]
	}
	return ""
}

// HalfPoints returns 2 for a side that won and 1 for one that drew.
func (r Result) HalfPoints(side board.Color) int {
	return int(SeenBy(side, r.Outcome) - board.Loss)
}

// SeenBy turns Black's value into a side's, and a side's into Black's.
func SeenBy(side board.Color, value board.Value) board.Value {
	if side == board.White {
		return value.Opposite()
	}
	return value
}

// Effort totals an engine's moves. The time is the referee's measurement; the
// nodes are as the engine reported them.
type Effort struct {
	Moves int
	Time  time.Duration
	Nodes uint64
}

// Add counts other moves too.
func (e *Effort) Add(other Effort) {
	e.Moves += other.Moves
	e.Time += other.Time
	e.Nodes += other.Nodes
}

// MarshalJSON writes the line that announces a finished game.
func (r Result) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Game        int    `json:"game"`
		Black       string `json:"black"`
		White       string `json:"white"`
		Result      string `json:"result"`
		Ending      Ending `json:"ending"`
		Detail      string `json:"detail,omitempty"`
		Plies       int    `json:"plies"`
		Opening     int    `json:"opening"`
		Ballot      int    `json:"ballot,omitempty"`
		OpeningName string `json:"opening_name,omitempty"`
	}{r.Number, r.Names[0], r.Names[1], results[r.Outcome].String(), r.Ending, r.Detail, r.Plies, r.Opening.Number, r.Title.Ballot, r.Title.Name})
}

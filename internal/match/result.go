package match

import (
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/match/client"
)

// Ending is the reason that a game ended: one of the constants, or for a
// forfeit the player.FaultKind.
type Ending string

const (
	endNoMoves    Ending = "no moves"
	endRepetition Ending = "repetition"
	endFortyMoves Ending = "40-move rule"
	endScoreWin   Ending = "adjudicated win"
	endScoreDraw  Ending = "adjudicated draw"
	endTables     Ending = "endgame tables"
	endUnrecorded Ending = "not recorded"
)

// IsForfeit reports whether the loser failed, and was not outplayed.
func (e Ending) IsForfeit() bool {
	switch client.FaultKind(e) {
	case client.Crash, client.Hang, client.IllegalMove, client.TimeLoss:
		return true
	}
	return false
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

	identity identity
	entrants [2]entrant // by colour
	opening  ballots.Opening
	title    ballots.Title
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

// halfPoints returns 2 for a side that won and 1 for one that drew.
func (r Result) halfPoints(side board.Color) int {
	return int(seenBy(side, r.Outcome) - board.Loss)
}

// seenBy turns Black's value into a side's, and a side's into Black's.
func seenBy(side board.Color, value board.Value) board.Value {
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

func (e *Effort) add(other Effort) {
	e.Moves += other.Moves
	e.Time += other.Time
	e.Nodes += other.Nodes
}

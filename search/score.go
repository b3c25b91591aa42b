package search

import (
	"strconv"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/scale"
)

// Score is the worth of a position to the side to move. 100 is about a man, and
// a draw by rule or by table is exactly 0. A win from the endgame tables is just
// under 20000, and a forced end is beyond that: see [Score.Mate].
type Score int32

const (
	infinity  Score = 32000
	mate      Score = scale.Mate
	mateBound       = mate - 1000
	tableWin  Score = scale.TableWin
	// Scores beyond decisive are proofs: no pruning step ever returns one.
	decisive = tableWin - 1000
)

func lostAt(ply int) Score { return Score(ply) - mate }

func (s Score) abs() Score       { return max(s, -s) }
func (s Score) isMate() bool     { return s.abs() >= mateBound }
func (s Score) isDecisive() bool { return s.abs() >= decisive }

// Proven returns the win or loss that the score proves, or board.Unknown for an
// estimate. No score proves a draw, however level: see [Result.Proven].
func (s Score) Proven() board.Value {
	switch {
	case s >= decisive:
		return board.Win
	case s <= -decisive:
		return board.Loss
	}
	return board.Unknown
}

// plies returns the distance that a decisive score carries.
func (s Score) plies() int {
	if s.isMate() {
		return int(mate - s.abs())
	}
	return int(tableWin - s.abs())
}

// nearer returns the score as it looks the given number of plies later.
func (s Score) nearer(plies int) Score {
	switch {
	case s >= decisive:
		return s + Score(plies)
	case s <= -decisive:
		return s - Score(plies)
	}
	return s
}

// MatePlies reports whether the score is a forced end, and in how many plies.
// The score's sign says who wins.
func (s Score) MatePlies() (plies int, ok bool) {
	if !s.isMate() {
		return 0, false
	}
	return s.plies(), true
}

// Mate reports whether the score is a forced end, and in how many of the
// mover's moves: negative when the mover loses, and 0 when it has lost.
func (s Score) Mate() (moves int, ok bool) {
	plies, ok := s.MatePlies()
	if s < 0 {
		return -plies / 2, ok
	}
	return (plies + 1) / 2, ok
}

// String returns the score as the text protocol writes it: "cp 12" or "mate -3".
func (s Score) String() string {
	if moves, ok := s.Mate(); ok {
		return "mate " + strconv.Itoa(moves)
	}
	return "cp " + strconv.Itoa(int(s))
}

// Package scale fixes where proofs lie among the scores. Whether a score is a
// proof is answered by search.Score.Proven.
package scale

import "github.com/kelso-checkers/kelso/board"

const (
	// Mate is the score of a forced end, less the plies to it.
	Mate = 30000
	// TableWin is the score of a win by the endgame tables, less the plies to
	// the position that they judged.
	TableWin = 19999
)

// TableScore returns the score of a known value that the tables give after some plies.
func TableScore(value board.Value, plies int) int {
	return (int(value) - int(board.Draw)) * (TableWin - plies)
}

package search

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
)

// historySalt stands for the positions that would now draw by repetition. A win
// on record may lead through one, so until a capture or the move of a man a
// search shares records only with those that had the same positions to avoid.
func historySalt(game *board.Game) (salt uint64) {
	for _, position := range claim.Repeated(game) {
		salt = (salt ^ position.Hash()) * 0x9E3779B97F4A7C15
	}
	return salt
}

// drawnByRule reports whether the rules end the game at ply in a draw.
func (w *worker) drawnByRule(ply int) bool {
	f := &w.stack[ply]
	// A side with no move has lost, even on the last ply of the 40 moves.
	if f.quiet >= board.QuietLimit && f.position.HasMove() || f.quiet < board.QuietLimit && w.repeats(ply) {
		w.ruleDraws++
		return true
	}
	return false
}

// repeats reports a draw by repetition. One repetition within the search is
// enough, since whoever could force it can force it again. A position from the
// game itself must have stood twice already.
func (w *worker) repeats(ply int) bool {
	f := &w.stack[ply]
	seen := false
	for back := 4; back <= f.quiet; back += 2 {
		var key uint64
		if back <= ply {
			key = w.stack[ply-back].key
		} else {
			key = w.earlier[back-ply-1]
		}
		if key == f.key {
			if back < ply || seen {
				return true
			}
			seen = true
		}
	}
	return false
}

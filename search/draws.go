package search

import "github.com/kelso-checkers/kelso/board"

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

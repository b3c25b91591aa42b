package search

import (
	"cmp"

	"github.com/kelso-checkers/kelso/board"
)

// proven returns the root's value if the tables or the search have shown it.
func (w *worker) proven() board.Value {
	value := board.Unknown
	for _, m := range w.rootMoves {
		value = max(value, m.value)
	}
	if value == board.Unknown {
		value = w.rootMoves[0].score.Proven()
	}
	// A move that was left out might do better.
	if value != board.Win && !w.job.allMoves {
		return board.Unknown
	}
	return value
}

// proven returns the move's value if the tables or the search have shown it.
func (m *rootMove) proven() board.Value {
	if m.drawn {
		return board.Draw
	}
	return cmp.Or(m.value, m.score.Proven())
}

// claim returns the proven value if the draw rules cannot overturn it.
func (w *worker) claim(proven board.Value) board.Value {
	best := &w.rootMoves[0]
	switch {
	case proven == board.Draw || w.job.Game.Status().IsDraw():
		return board.Draw
	case proven == board.Unknown || best.score.abs() >= mateBound:
		return proven // the search itself obeys the rules
	case min(w.job.Tables.MaxPieces(), w.stack[0].position.Count()) > claimablePieces:
		return board.Unknown
	case best.value == board.Unknown:
		return proven // the tables were reached by a capture, which restarts the count
	case best.drawn || w.hasRepeated():
		return board.Unknown
	}
	if w.stack[0].position.Reversible(best.move) && w.stack[0].quiet+best.distance > board.QuietLimit {
		return board.Unknown
	}
	return proven
}

// hasRepeated reports whether a position that can still recur has stood twice,
// so that the winning line might run into a draw.
func (w *worker) hasRepeated() bool {
	seen := make(map[uint64]bool, len(w.earlier))
	for _, key := range w.earlier {
		if seen[key] {
			return true
		}
		seen[key] = true
	}
	return false
}

package search

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// maxTableSequel bounds the moves that the tables add to a line.
const maxTableSequel = 24

// shownLine returns a copy of the move's line that agrees with the tables. The
// search stops at them, or runs without them, so its line may end early or
// throw a result away. It is cut there, and goes on while only one move is right.
func (w *worker) shownLine(m *rootMove) []board.Move {
	if w.job.Tables == nil || m.verdict.Value != m.verdict.Table || m.score.isMate() {
		return slices.Clone(m.line)
	}
	line := append(make([]board.Move, 0, len(m.line)), m.move)
	position, rest := w.stack[0].position.Play(m.move), m.line[1:]
	for len(line) < len(m.line)+maxTableSequel {
		var room [16]board.Move
		right, known := w.rightMoves(position, room[:0])
		switch {
		case len(rest) > 0 && (!known || slices.Contains(right, rest[0])):
			line, rest = append(line, rest[0]), rest[1:]
		// A wrong reply is replaced in any case, so that there is a move to ponder on.
		case len(right) == 1 || len(right) > 1 && len(line) == 1:
			line, rest = append(line, right[0]), nil
		default:
			return line
		}
		position = position.Play(line[len(line)-1])
	}
	return line
}

// rightMoves appends the moves that keep a position's value, if the tables know it.
func (w *worker) rightMoves(p board.Position, dst []board.Move) (right []board.Move, known bool) {
	value := w.prober.Probe(p)
	if value == board.Unknown {
		return nil, false
	}
	return slices.DeleteFunc(p.AppendMoves(dst), func(m board.Move) bool { return w.prober.Probe(p.Play(m)) != value.Opposite() }), true
}

package prove

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// longestHold is the most plies to show of a fortress, which has no end.
const longestHold = 16

// Knows reports whether a goal is proven already, or at sight, and gives the
// plies of the proof's longest line.
func (p *Prover) Knows(goal Goal) (plies int, proven bool) {
	r := p.aim(goal).peek(goal.upright(goal.Position))
	return int(r.plies), r.proven()
}

// peek is [worker.look] that leaves the memory as it is.
func (w *worker) peek(p board.Position) record {
	if r, found := w.memory.recall(w.key(p)); found {
		return r
	}
	return w.estimate(p)
}

// Line returns play that shows a proven goal, with the longest resistance that
// the proof met, up to the tables or the end of the game. It is shorter if a
// part of the proof has been crowded out of memory.
func (p *Prover) Line(goal Goal) (line []board.Move) {
	w := p.aim(goal)
	visited := []board.Position{goal.Position}
	for at := goal.Position; w.valueOf(goal.upright(at)) == board.Unknown; {
		m, plies := w.follow(goal, at)
		if m.IsZero() || plies == endless && len(line) >= longestHold {
			break
		}
		if line, at = append(line, m), at.Play(m); slices.Contains(visited, at) {
			break
		}
		visited = append(visited, at)
	}
	return line
}

// follow returns the proven move that ends soonest for the goal's side, or latest for the other.
func (w *worker) follow(goal Goal, at board.Position) (best board.Move, plies uint16) {
	for _, m := range at.Moves() {
		r := w.peek(goal.upright(at.Play(m)))
		if r.proven() && (best.IsZero() || r.plies != plies && (r.plies < plies) == (at.Turn() == goal.Side)) {
			best, plies = m, r.plies
		}
	}
	return best, plies
}

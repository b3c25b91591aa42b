package refute

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

const (
	// spareSteps lets other defences hold out a move longer than the line's.
	spareSteps = 2
	// proofNodes bounds a proof to some tens of milliseconds. Past it, nothing is claimed.
	proofNodes = 200_000
)

// goal is damage that is to be seen in a settled position.
type goal struct {
	lead  int    // the victim leads by at most so many pieces,
	piece uint32 // has lost the piece on this square, if one is given,
	king  bool   // and, if so, faces a king
}

// proof is an AND/OR search that tries every move of the victim. It knows only
// the rules. Its depth counts steps, since captures soon run out by themselves.
type proof struct {
	study
	goal  goal
	nodes int
	known map[question]bool
}

type question struct {
	position board.Position
	piece    uint32 // where the goal's piece now stands, or 0 once it is taken
	steps    int
}

// proves reports whether the refuter can force a goal, or win outright, within
// so many steps from a position.
func (s study) proves(from board.Position, steps int, g goal) bool {
	p := proof{study: s, goal: g, known: map[question]bool{}}
	for depth := steps % 2; depth <= steps; depth += 2 {
		if p.isForced(question{from, g.piece, depth}) {
			return true
		}
	}
	return false
}

func (p *proof) isForced(q question) bool {
	defending := q.position.Turn() == p.victim
	switch p.nodes++; {
	case !q.position.HasMove():
		return defending
	case p.isReached(q):
		return true
	case p.nodes > proofNodes, q.steps == 0 && !q.position.HasCapture():
		return false
	}
	forced, ok := p.known[q]
	if !ok {
		// The victim needs one move that escapes, and the refuter one that does not let it.
		forced = defending != slices.ContainsFunc(p.ordered(q.position), func(m board.Move) bool { return p.isForced(q.after(m)) != defending })
		p.known[q] = forced
	}
	return forced
}

func (p *proof) isReached(q question) bool {
	return q.piece == 0 && leadOf(q.position, p.victim) <= p.goal.lead &&
		(!p.goal.king || q.position.Kings()&q.position.Pieces(p.refuter) != 0) && isSettled(q.position, p.victim)
}

// ordered puts the moves of the engine's line first, as they often work against other defences too.
func (p *proof) ordered(position board.Position) []board.Move {
	moves, front := position.Moves(), 0
	for _, hint := range p.Line {
		if i := slices.Index(moves[front:], hint); i >= 0 {
			moves[front], moves[front+i] = hint, moves[front]
			front++
		}
	}
	return moves
}

func (q question) after(m board.Move) question {
	if q.piece &^= m.Captured(); q.piece == bit(m.From()) {
		q.piece = bit(m.To())
	}
	if !m.IsCapture() {
		q.steps--
	}
	q.position = q.position.Play(m)
	return q
}

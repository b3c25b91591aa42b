package problem

import (
	"math/bits"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

const (
	// A draw is plain after so many king steps in a row.
	idlePlies = 20
	// levelScore is the most that a position may score at a glance and look drawn.
	levelScore = 15
)

// isOver reports whether a reader can see the result at the end of a game.
func (t task) isOver(game *board.Game) bool {
	p := game.Position()
	switch {
	case !p.HasMove():
		return true
	case game.Plies() == 0 || p.HasCapture() || p.Pass().HasCapture():
		return false
	case t.goal == board.Win:
		return t.isWon(p)
	}
	hasExchanged := p.Count() < t.start.Count() && t.lead(p) >= 0
	score := engine.Evaluate(p)
	if p.Turn() != t.solver {
		score = -score
	}
	return hasExchanged && score >= -levelScore || hasRepeated(game) || game.QuietPlies() >= idlePlies
}

// isWon asks for a lead that the solution itself has brought about. A piece up
// from the start, or with fewer kings, is still a problem.
func (t task) isWon(p board.Position) bool {
	own, other := p.Pieces(t.solver), p.Pieces(t.solver.Other())
	kings, otherKings := bits.OnesCount32(own&p.Kings()), bits.OnesCount32(other&p.Kings())
	if t.lead(p) > max(t.lead(t.start), 0) {
		return t.lead(p) > 1 || kings >= otherKings
	}
	return p.Count() < t.start.Count() && kings > bits.OnesCount32(other)
}

func (t task) lead(p board.Position) int {
	return bits.OnesCount32(p.Pieces(t.solver)) - bits.OnesCount32(p.Pieces(t.solver.Other()))
}

func hasRepeated(game *board.Game) bool {
	for back := 4; back <= game.QuietPlies(); back += 2 {
		if game.PositionAt(game.Plies()-back) == game.Position() {
			return true
		}
	}
	return false
}

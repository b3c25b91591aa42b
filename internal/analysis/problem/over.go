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

// IsOver reports whether the play has gone far enough for a reader to see the result.
// Whether the goal is still there is for a proof or a search to say.
func (s Statement) IsOver(game *board.Game) bool {
	start, p := game.PositionAt(0), game.Position()
	switch {
	case !p.HasMove():
		return true
	case game.Plies() == 0 || p.HasCapture() || p.Pass().HasCapture():
		return false
	case s.Goal == board.Win:
		return s.isWon(start, p)
	}
	hasExchanged := p.Count() < start.Count() && s.lead(p) >= 0
	score := engine.Evaluate(p)
	if p.Turn() != s.Solver {
		score = -score
	}
	return hasExchanged && score >= -levelScore || hasRepeated(game) || game.QuietPlies() >= idlePlies
}

// isWon asks for a lead that the solution itself has brought about. A piece up
// from the start, or with fewer kings, is still a problem.
func (s Statement) isWon(start, p board.Position) bool {
	own, other := p.Pieces(s.Solver), p.Pieces(s.Solver.Other())
	kings, otherKings := bits.OnesCount32(own&p.Kings()), bits.OnesCount32(other&p.Kings())
	if s.lead(p) > max(s.lead(start), 0) {
		return s.lead(p) > 1 || kings >= otherKings
	}
	return p.Count() < start.Count() && kings > bits.OnesCount32(other)
}

func (s Statement) lead(p board.Position) int {
	return bits.OnesCount32(p.Pieces(s.Solver)) - bits.OnesCount32(p.Pieces(s.Solver.Other()))
}

func hasRepeated(game *board.Game) bool {
	for back := 4; back <= game.QuietPlies(); back += 2 {
		if game.PositionAt(game.Plies()-back) == game.Position() {
			return true
		}
	}
	return false
}

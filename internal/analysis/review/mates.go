package review

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// carryMates hands each forced end on to the next move, whose own search may have
// found only a longer one. It binds every move of the loser, but of the winner's
// only the one that the proof has, or the only one there is.
func carryMates(moves []Move) {
	var proof engine.Line // for the side to move; without moves once the game has left it
	for i := range moves {
		m := &moves[i]
		followed := len(proof.Moves) > 1 && proof.Moves[0] == m.Played.Moves[0]
		_, forced := proof.Score.Mate()
		if forced && m.Played.Proven != board.Draw && m.tighten(proof, followed) && !followed {
			proof = engine.Line{Score: m.Played.scoreAfter()}
			continue
		}
		proof = engine.Line{Score: m.Played.scoreAfter(), Moves: m.Played.Moves[1:]}
	}
}

// tighten reports whether the proof gave the move played a nearer end.
func (m *Move) tighten(proof engine.Line, followed bool) bool {
	bound := func(l Line) Line {
		l.Score, l.Proven = proof.Score, proof.Score.Proven()
		l.Chances = engine.ChancesOf(m.Position, engine.Result{Proven: l.Proven})
		return l
	}
	switch {
	case proof.Score < 0 && m.Played.Score > proof.Score:
		m.Best = bound(m.Best)
	case proof.Score > 0 && m.Played.Score < proof.Score && (followed || len(m.Position.Moves()) == 1):
	default:
		return false
	}
	if m.Played = bound(m.Played); followed {
		m.Played.Moves = proof.Moves
	}
	m.compare()
	return true
}

// scoreAfter returns the line's score for the opponent, once its first move is made.
func (l Line) scoreAfter() engine.Score {
	_, forced := l.Score.Mate()
	switch {
	case forced && l.Score > 0:
		return -l.Score - 1
	case forced:
		return -l.Score + 1
	}
	return -l.Score
}

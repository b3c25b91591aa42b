package search

import (
	"cmp"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
)

// proven returns the root's value if the tables or the search have shown it.
func (w *worker) proven() board.Value {
	if w.restsOnVerdicts() {
		return w.forAllMoves(w.bestVerdict().Value)
	}
	return w.forAllMoves(w.rootMoves[0].score.Proven())
}

// claim returns the root's value under the draw rules, if that has been shown.
func (w *worker) claim() board.Value {
	switch {
	case w.job.Game.Status().IsDraw():
		return board.Draw
	case w.restsOnVerdicts():
		return w.forAllMoves(w.bestVerdict().Claim)
	case w.rootMoves[0].score.isMate():
		return w.proven() // the search itself obeys the rules
	}
	return claim.AfterRestart(w.proven(), min(w.tablePieces, w.stack[0].position.Count()))
}

// restsOnVerdicts reports whether the tables know more of the root than the search does.
func (w *worker) restsOnVerdicts() bool { return w.inTables() && !w.rootMoves[0].score.isMate() }

// bestVerdict returns the Value and the Claim of the choice among the root moves.
func (w *worker) bestVerdict() claim.Verdict {
	best := claim.Verdict{Value: board.Loss, Claim: board.Loss}
	for _, m := range w.rootMoves {
		best.Value, best.Claim = claim.Better(best.Value, m.verdict.Value), claim.Better(best.Claim, m.verdict.Claim)
	}
	return best
}

// forAllMoves withholds a value on which a move that was left out might improve.
func (w *worker) forAllMoves(value board.Value) board.Value {
	if value != board.Win && !w.job.allMoves {
		return board.Unknown
	}
	return value
}

// proven returns the move's value if the tables or the search have shown it.
func (m *rootMove) proven() board.Value { return cmp.Or(m.score.Proven(), m.verdict.Value) }

// shownScore is the move's score, with what the tables know in place of an
// estimate. Only analysis shows a win for which the 40-move rule leaves no time.
func (w *worker) shownScore(m *rootMove) Score {
	switch v := m.verdict; {
	case v.Value == board.Unknown || m.score.isMate():
		return m.score
	case v.Value == board.Loss && w.bestVerdict().Value == board.Unknown:
		return m.score // it would be taken for the position's, and another move may hold
	case v.Claim == board.Draw && !w.job.Analysis && !w.job.Solve:
		return 0
	}
	return tableScore(m.verdict.Value, m.distance())
}

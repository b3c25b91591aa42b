package prepare

import (
	"slices"

	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

// Moves are judged by their values alone. The engine's chances would also need
// each search's expected line and growth, which a book does not keep.
const (
	// From winningLead up a side wins three games in four or more, and up to
	// drawnLead at most one in three. The hardest sound ballots lie between.
	winningLead, drawnLead = 40, 20
	// A move fails only if it also drops the value by failDrop.
	failDrop = 15
	// A sound move drops it by at most soundDrop, or by tightDrop if it leaves less than safeValue.
	soundDrop, tightDrop, safeValue = 6, 3, -10
	// naturalLag is how much worse than the best a natural move may look at a glance.
	naturalLag = 10
)

// isProven reports whether a position's value is known for certain.
func isProven(e *bookfile.Entry) bool {
	return e.Nodes == bookfile.Proven || max(e.Value(), -e.Value()) >= bookfile.Decided
}

// isSound reports whether a move is practically as good as the best.
func isSound(e *bookfile.Entry, m bookfile.Move) bool {
	drop := e.Value() - m.Value
	return drop <= tightDrop || drop <= soundDrop && m.Value >= safeValue
}

// loses reports whether a move loses a game that was not lost.
func loses(e *bookfile.Entry, m bookfile.Move) bool {
	return e.Value()-m.Value >= failDrop && m.Value <= -winningLead && e.Value() > -winningLead
}

// fails reports whether a move loses, or lets a win go.
func fails(e *bookfile.Entry, m bookfile.Move) bool {
	return loses(e, m) || e.Value() >= winningLead && m.Value <= drawnLead
}

// hasOnlyMove reports whether every move but the best fails.
func hasOnlyMove(e *bookfile.Entry) bool { return len(e.Moves) > 1 && fails(e, e.Moves[1]) }

// isNatural reports whether a move looks good to a player who does not calculate.
func isNatural(m bookfile.Move) bool { return m.Lag <= naturalLag }

// soundMoves returns those that a full search vouches for, the best first. Among
// proofs, and of a king's steps, it takes only the best: another may keep a lead and go nowhere.
func soundMoves(e *bookfile.Entry) []bookfile.Move {
	return slices.DeleteFunc(slices.Clone(e.Moves), func(m bookfile.Move) bool {
		idles := m.Move != e.Moves[0].Move && (isProven(e) || e.Position.Reversible(m.Move))
		return !m.Checked() || idles || !isSound(e, m)
	})
}

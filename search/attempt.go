package search

import (
	"slices"

	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

// attempt is an iterative deepening in one style. No one way of pruning suits
// all problems, and one that misses the point seldom finds it with more time.
// So several attempts share the nodes, and the most successful gives the answer.
type attempt struct {
	// It is hopeful until it finds a win, and then sceptical.
	hopeful, sceptical style
	// hope is 1 if it looks for a win for the mover, and -1 if for the opponent.
	hope Score

	rootMoves []rootMove
	depth     int // of its last finished iteration
	nodes     uint64
}

// attempts returns nil for a search that needs only the style of play.
func (w *worker) attempts() []*attempt {
	switch {
	case w.job.Limits.Mate > 0:
		return w.mateAttempts()
	case w.job.Solve && !w.inTables():
		return w.solverAttempts()
	}
	return nil
}

// deepenAll is deepen for several attempts.
func (w *worker) deepenAll(attempts []*attempt) {
	for _, a := range attempts {
		a.rootMoves = slices.Clone(w.rootMoves)
	}
	for next := attempts[0]; next != nil; next = w.nextAttempt(attempts) {
		w.advance(next)
		best := attempts[0]
		for _, a := range attempts[1:] {
			if a.depth > 0 && a.beats(best) {
				best = a
			}
		}
		w.rootMoves = best.rootMoves
		if w.stopped || w.finishIteration(next.depth, 0, 0) {
			return
		}
	}
}

// nextAttempt returns the one that has had the fewest nodes, or nil when all have
// reached the last depth. The opponent attacks only while the mover's own
// attempts leave it behind: a sacrifice looks like a loss until it is understood.
func (w *worker) nextAttempt(attempts []*attempt) (next *attempt) {
	behind := !slices.ContainsFunc(attempts, func(a *attempt) bool { return a.hope > 0 && a.score() > -tuning.CounterattackLead })
	for _, a := range attempts {
		if (a.hope > 0 || behind) && a.depth < w.lastDepth() && (next == nil || a.nodes < next.nodes) {
			next = a
		}
	}
	return next
}

func (w *worker) advance(a *attempt) {
	w.rootMoves = a.rootMoves
	if w.adopt(a.hopeful); a.depth >= tuning.ScepticalDepth && a.hope*a.score() >= tuning.ScepticalScore {
		w.adopt(a.sceptical)
	}
	before := w.nodes
	if w.iterate(a.depth + 1); !w.stopped {
		a.depth++
	}
	a.nodes += w.nodes - before
}

func (a *attempt) score() Score { return a.rootMoves[0].score }

// beats prefers a proof, and otherwise the greater success: a problem hides a good
// move from its solver, and pruning overlooks one far more often than it invents one.
func (a *attempt) beats(other *attempt) bool {
	score, otherScore := a.score(), other.score()
	switch {
	case score.isDecisive() || otherScore.isDecisive():
		return score.abs() > otherScore.abs()
	case a.hope == other.hope:
		return a.hope*score > a.hope*otherScore
	}
	// A win that the mover has just found outranks a loss that is no longer searched.
	mover, opponent := a, other
	if a.hope < 0 {
		mover, opponent = other, a
	}
	return (mover.score() <= -tuning.CounterattackLead && opponent.score() < mover.score()) == (a == opponent)
}

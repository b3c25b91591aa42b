package search

import (
	"slices"

	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

// attempt is an iterative deepening in one style.
type attempt struct {
	// It is hopeful until it finds a win, and then sceptical.
	hopeful, sceptical style
	rootMoves          []rootMove
	depth              int // of its last finished iteration
	nodes              uint64
}

// solve deepens for a composed problem. No one way of pruning suits them all,
// and one that misses the point seldom finds it with more time. So several
// attempts share the nodes, and the most successful gives the answer.
func (w *worker) solve() {
	var attempts []*attempt
	for number, solver := range tuning.SolversFrom(w.job.ctx) {
		attempts = append(attempts, &attempt{
			hopeful:   solvingStyle(solver, number),
			sceptical: solvingStyle(solver.Sceptical(), number),
			rootMoves: slices.Clone(w.rootMoves),
		})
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
		if w.stopped || w.timer != nil && w.finishIteration(next.depth, 0, 0) {
			return
		}
	}
}

// nextAttempt returns the one that has had the fewest nodes, or nil when all have reached the last depth.
func (w *worker) nextAttempt(attempts []*attempt) (next *attempt) {
	for _, a := range attempts {
		if a.depth < w.lastDepth() && (next == nil || a.nodes < next.nodes) {
			next = a
		}
	}
	return next
}

func (w *worker) advance(a *attempt) {
	w.style, w.rootMoves = a.hopeful, a.rootMoves
	if a.depth >= scepticalDepth && a.rootMoves[0].score >= scepticalScore {
		w.style = a.sceptical
	}
	before := w.nodes
	if w.iterate(a.depth + 1); !w.stopped {
		a.depth++
	}
	a.nodes += w.nodes - before
}

// beats prefers a proof, and otherwise the higher score: a problem hides a good
// move from its solver, and pruning overlooks one far more often than it invents one.
func (a *attempt) beats(other *attempt) bool {
	score, otherScore := a.rootMoves[0].score, other.rootMoves[0].score
	if score.isDecisive() != otherScore.isDecisive() {
		return score.isDecisive()
	}
	return score > otherScore
}

// borrow takes the other solver's record if it is good news for the attacker,
// from a search at least as deep. Bad news is not shared: it may be an oversight.
func (w *worker) borrow(n *node) {
	theirs := w.recall(&w.stack[n.ply], w.style.salt^1)
	deeper := theirs.depth() - n.known.depth()
	if n.favoursAttacker(theirs) && (deeper > 0 || deeper == 0 && !n.favoursAttacker(n.known)) {
		n.known = theirs
	}
}

func (n *node) favoursAttacker(r record) bool {
	if n.attacking() {
		return r.bound()&atLeast != 0 && r.score(n.ply) > n.alpha
	}
	return r.bound()&atMost != 0 && r.score(n.ply) < n.beta
}

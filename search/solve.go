package search

import "slices"

// attempt is an iterative deepening in one style.
type attempt struct {
	style     style
	rootMoves []rootMove
	depth     int // of its last finished iteration
	nodes     uint64
}

// solve deepens for a composed problem. No one way of pruning suits them all,
// and one that misses the point seldom finds it with more time. So two
// attempts share the nodes, and the more successful gives the answer.
func (w *worker) solve() {
	attempts := [...]attempt{
		{style: wideStyle(w.style.Constants), rootMoves: w.rootMoves},
		{style: deepStyle(w.style.Constants), rootMoves: slices.Clone(w.rootMoves)},
	}
	wide, deep := &attempts[0], &attempts[1]
	for min(wide.depth, deep.depth) < w.lastDepth() {
		next := wide
		if wide.depth == w.lastDepth() || deep.nodes < wide.nodes && deep.depth < w.lastDepth() {
			next = deep
		}
		w.advance(next)
		w.rootMoves = wide.rootMoves
		if deep.depth > 0 && deep.beats(wide) {
			w.rootMoves = deep.rootMoves
		}
		if w.stopped || w.timer != nil && w.finishIteration(next.depth, 0, 0) {
			return
		}
	}
}

func (w *worker) advance(a *attempt) {
	w.style, w.rootMoves = a.style, a.rootMoves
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

package search

// There is no null-move pruning: in checkers, having to move is often what loses.

// prune tries to show cheaply that a node will fail high. With a capture in the
// air the static score means little, so nothing is pruned.
func (w *worker) prune(n *node) (score Score, pruned bool) {
	f := &w.stack[n.ply]
	if n.beta.isDecisive() || f.position.Pass().HasCapture() {
		return 0, false
	}
	static := w.evaluate(f)
	if w.futile(n, static) {
		return (static + n.beta) / 2, true
	}
	if n.depth >= probCutDepth && static >= n.beta && !w.job.Solve {
		return w.probCut(n)
	}
	return 0, false
}

// futile reports whether the mover leads by more than the plies left are
// likely to undo. In calm positions scores move slowly.
func (w *worker) futile(n *node, static Score) bool {
	margin := Score(futilityMargin * n.depth)
	if w.job.Solve {
		margin *= 2
	}
	return n.depth <= futilityDepth && static-margin >= n.beta
}

// probCut trusts a shallower search that clears beta by a margin. Advantages in
// checkers last, since men cannot go back, so the deep search nearly always agrees.
func (w *worker) probCut(n *node) (score Score, pruned bool) {
	target := n.beta + probCutMargin
	score = w.search(n.ply, n.depth-probCutReduction, target-1, target)
	if score < target {
		if n.known.move() == noMove {
			n.known = w.recall(&w.stack[n.ply])
		}
		return 0, false
	}
	if !score.isDecisive() {
		score -= probCutMargin
	}
	return score, true
}

// reduction returns the plies by which a late move is first searched short.
// With good ordering such a move is seldom best, and less so the later it
// comes, the worse its record, and the further its static score falls short.
func (w *worker) reduction(n *node, number int, merit int32) int {
	if n.depth < reductionDepth {
		return 0
	}
	fraction := int(reductions[min(n.depth, len(reductions)-1)][min(number, len(reductions[0])-1)])
	fraction -= int(merit) * 256 / reductionHistory
	if n.principal {
		fraction -= 256
	}
	if child := &w.stack[n.ply+1]; !child.position.HasCapture() {
		shortfall := n.alpha + w.evaluate(child)
		fraction += reductionShortfall * int(min(max(shortfall, minShortfall), maxShortfall))
	}
	return min(fraction>>8, n.depth-2)
}

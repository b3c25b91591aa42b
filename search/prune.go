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
	if n.depth >= probCutDepth && static >= n.beta+Score(w.style.ProbCutLead) {
		return w.probCut(n)
	}
	return 0, false
}

// widened grows a margin with the size of the lead at stake, as the network's errors grow.
func (w *worker) widened(margin int, beta Score) Score {
	const largestLead = 200
	return Score(margin + margin*w.style.MarginGrowth*int(min(beta.abs(), largestLead))>>10)
}

// futile reports whether the mover leads by more than the plies left are
// likely to undo. In calm positions scores move slowly.
func (w *worker) futile(n *node, static Score) bool {
	margin := w.widened(w.style.FutilityBase+w.style.FutilityMargin*n.depth, n.beta)
	return n.depth <= w.style.FutilityDepth && static-margin >= n.beta
}

// probCut trusts a shallower search that clears beta by a margin. Advantages in
// checkers last, since men cannot go back, so the deep search nearly always agrees.
func (w *worker) probCut(n *node) (score Score, pruned bool) {
	margin := w.widened(w.style.ProbCutMargin, n.beta)
	target := n.beta + margin
	score = w.search(n.ply, n.depth-w.style.probCutPlies(n.depth), target-1, target)
	if score < target {
		if n.known.move() == noMove {
			n.known = w.recall(&w.stack[n.ply])
		}
		return 0, false
	}
	if !score.isDecisive() {
		score -= margin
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
	style, child := &w.style, &w.stack[n.ply+1]
	late := int(lateness[min(n.depth, len(lateness)-1)][min(number, len(lateness[0])-1)])
	fraction := style.ReductionBase + style.ReductionSlope*late>>8 - style.ReductionHistory*int(merit)>>13
	if n.principal {
		fraction -= style.ReductionPrincipal
	}
	if child.quiet > 0 {
		fraction += style.ReductionKingStep
	}
	if child.position.HasCapture() {
		fraction += style.ReductionOffer
	} else {
		shortfall := int(n.alpha + w.evaluate(child))
		fraction += style.ReductionShortfall * min(max(shortfall, -style.MaxSurplus), style.MaxShortfall)
	}
	return min(fraction>>8, n.depth-2)
}

package search

// There is no null-move pruning: in checkers, having to move is often what loses.

// slack returns the plies by which the node's record may fall short of its
// depth. A score far from beta is unlikely to cross it with a little more.
func (w *worker) slack(n *node) int {
	const largestGap, largestShare = 80, 7 << 10 // so that every record is renewed in the end
	c, gap := w.style.at(n.ply), int(min(max(n.known.score(n.ply)-n.beta, -largestGap), largestGap))
	return min(max(gap*c.SlackAbove, -gap*c.SlackBelow), largestShare) * n.depth >> 13
}

// prune tries to show cheaply that a node will fail high. With a capture in the
// air the static score means little, so nothing is pruned.
func (w *worker) prune(n *node) (score Score, pruned bool) {
	if n.beta.isDecisive() || n.threatened {
		return 0, false
	}
	static := w.evaluate(&w.stack[n.ply])
	if w.futile(n, static) {
		return (static + n.beta) / 2, true
	}
	if n.depth >= probCutDepth && w.style.outlook(n, static) >= n.beta+Score(w.style.at(n.ply).ProbCutLead) {
		return w.probCut(n)
	}
	return 0, false
}

// widened grows a margin with the size of the lead at stake, as the network's errors grow.
func (w *worker) widened(margin int, n *node) Score {
	const largestLead = 200
	return Score(margin + margin*w.style.at(n.ply).MarginGrowth*int(min(n.beta.abs(), largestLead))>>10)
}

// futile reports whether the mover leads by more than the plies left are
// likely to undo. In calm positions scores move slowly.
func (w *worker) futile(n *node, static Score) bool {
	c := w.style.at(n.ply)
	margin := w.widened(c.FutilityBase+c.FutilityMargin*n.depth, n)
	return n.depth <= c.FutilityDepth && static-margin >= n.beta
}

// probCut trusts a shallower search that clears beta by a margin. Advantages in
// checkers last, since men cannot go back, so the deep search nearly always agrees.
func (w *worker) probCut(n *node) (score Score, pruned bool) {
	c := w.style.at(n.ply)
	margin := w.widened(c.ProbCutMargin, n)
	target := n.beta + margin
	score = w.search(n.ply, n.depth-(c.ProbCutPlies+c.ProbCutSlope*n.depth)>>8, target-1, target)
	if score < target {
		if n.known.move() == noMove {
			n.known = w.recall(&w.stack[n.ply], w.style.salt)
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
	c, child := w.style.at(n.ply), &w.stack[n.ply+1]
	late := int(lateness[min(n.depth, len(lateness)-1)][min(number, len(lateness[0])-1)])
	fraction := c.ReductionBase + c.ReductionSlope*late>>8 + c.ReductionPerPly*n.depth - c.ReductionHistory*int(merit)>>13
	if n.principal {
		fraction -= c.ReductionPrincipal
	}
	if n.threatened {
		fraction += c.ReductionDefence
	}
	if child.quiet > 0 {
		fraction += c.ReductionKingStep
	}
	if child.position.HasCapture() {
		fraction += c.ReductionOffer
	} else {
		shortfall := int(n.alpha + w.evaluate(child))
		fraction += c.ReductionShortfall * min(max(shortfall, -c.MaxSurplus), c.MaxShortfall)
		if c.ReductionThreat != 0 && child.position.Pass().HasCapture() {
			fraction += c.ReductionThreat
		}
	}
	return min(fraction>>8, n.depth-2)
}

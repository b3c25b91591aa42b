package search

import (
	"math/bits"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

// There is no null-move pruning: in checkers, having to move is often what loses.

// prunable reports whether an estimate may settle the node. With a capture in
// the air the static score means little.
func (n *node) prunable(moves []board.Move) bool {
	return !n.principal && !n.threatened && !moves[0].IsCapture() && !n.beta.isDecisive()
}

// prune tries to show cheaply that a node will fail high or low.
func (w *worker) prune(n *node) (score Score, pruned bool) {
	static := w.evaluate(&w.stack[n.ply])
	if w.futile(n, static) {
		return (static + n.beta) / 2, true
	}
	switch c := w.style.at(n.ply); {
	case n.depth < tuning.ProbCutDepth:
	case static >= n.beta+Score(c.ProbCutLead) || n.promising:
		return w.probCut(n, w.widened(c.ProbCutMargin, n))
	case c.GiveUpMargin > 0 && static <= n.alpha-Score(c.GiveUpLead):
		return w.probCut(n, -w.widened(c.GiveUpMargin, n))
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

// probCut trusts a shallower search that ends beyond the window by a margin, which
// is negative below it. Advantages in checkers last, since men cannot go back,
// so the deep search nearly always agrees.
func (w *worker) probCut(n *node, margin Score) (score Score, pruned bool) {
	c := w.style.at(n.ply)
	target := n.beta + margin
	score = w.search(n.ply, n.depth-(c.ProbCutPlies+c.ProbCutSlope*n.depth)>>8, target-1, target)
	if (score >= target) != (margin > 0) {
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
	if number == 0 || n.depth < tuning.ReductionDepth {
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
		w.table.Prefetch(child.tableKey()) // the network hides the wait
		shortfall := int(n.alpha + w.evaluate(child))
		fraction += c.ReductionShortfall * min(max(shortfall, -c.MaxSurplus), c.MaxShortfall)
		if c.ReductionThreat != 0 && child.position.Pass().HasCapture() {
			fraction += c.ReductionThreat
		}
	}
	return min(fraction>>8, n.depth-2, n.spareDepth())
}

// spareDepth returns the plies that a node can lose and still see a quicker mate
// than the one it has, so that a mate within the search's depth is the shortest.
func (n *node) spareDepth() int {
	if spare := n.depth - (n.alpha.plies() - n.ply - 2); n.alpha >= mateBound && spare >= 0 {
		return spare
	}
	return n.depth
}

// lateness holds log2(depth) * log2(move number), in 256ths.
var lateness = func() (table [64][16]int16) {
	for depth := 1; depth < len(table); depth++ {
		for number := 1; number < len(table[depth]); number++ {
			table[depth][number] = int16(log2(depth) * log2(number+1) >> 8)
		}
	}
	return table
}()

// log2 approximates the logarithm in 256ths. Floating point could round
// differently from one CPU to another, and the search must not.
func log2(n int) int {
	whole := bits.Len(uint(n)) - 1
	return whole<<8 + n<<8>>whole - 256
}

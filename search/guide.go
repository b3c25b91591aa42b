package search

import "github.com/kelso-checkers/kelso/internal/core/tuning"

// advice is what a style makes of the records of a node. Plain play has none.
type advice struct {
	settled   bool // the record's score stands
	guided    bool // a solver sees more here than the estimates do, so nothing is pruned
	promising bool // ProbCut is worth trying, whatever the static score
	extension int8 // the plies added to a move that is searched with the whole window
}

// find is a solver's record of a node, as it bears on that solver's attacker.
type find struct {
	record
	// lead is a score that the attacker gets at least, or -infinity.
	lead Score
	// beyond is true if that takes the node past the edge of its window.
	beyond bool
}

func (n *node) findIn(r record, attackerMoves bool) find {
	switch score := r.score(n.ply); {
	case attackerMoves && r.bound()&atLeast != 0:
		return find{r, score, score > n.alpha}
	case !attackerMoves && r.bound()&atMost != 0:
		return find{r, -score, score < n.beta}
	}
	return find{r, -infinity, false}
}

// finds returns what a guide has on record for a node, and what the node has.
// Only successes count: a solver's failures may be oversights.
func (w *worker) finds(n *node, g guide) (theirs, ours find) {
	f := &w.stack[n.ply]
	attackerMoves := g.attacker == f.position.Turn()
	return n.findIn(w.recallAt(f, f.tableKey()^w.style.salt^g.salt), attackerMoves), n.findIn(n.known, attackerMoves)
}

func (w *worker) consult(n *node) {
	if w.style.solves {
		w.consultAsSolver(n)
	} else if n.principal || n.depth >= tuning.GuideDepth {
		w.consultInPlay(n)
	}
}

// consultInPlay has the ordinary search look where a solver sees an advantage,
// and judge it for itself. It takes a solver's score only where that is a proof,
// or about a man ahead, so that small hopes never show in an estimate.
func (w *worker) consultInPlay(n *node) {
	for _, g := range w.style.guides {
		theirs, ours := w.finds(n, g)
		if theirs.lead < tuning.GuideLead {
			continue
		}
		if n.principal && g.attacker != w.stack[n.ply].position.Turn() && n.ply < maxPly/2 {
			n.extension = 1
		}
		switch {
		case !theirs.beyond || n.settled:
		case theirs.lead >= decisive || theirs.lead >= tuning.TrustedLead && tuning.SolverPly*theirs.depth() >= n.depth:
			n.known, n.guided = theirs.record, true
			n.settled = !n.principal || n.depth <= tuning.TrustedDepth && (theirs.lead >= decisive || theirs.bound() == exact)
		case !ours.beyond:
			n.known, n.guided = theirs.withoutBound(), true
		}
	}
}

// consultAsSolver leans on records as far as a search for one good move can afford to.
func (w *worker) consultAsSolver(n *node) {
	for _, g := range w.style.guides {
		if n.depth >= tuning.BorrowDepth {
			theirs, ours := w.finds(n, g)
			if deeper := theirs.depth() - ours.depth(); theirs.beyond && (deeper > 0 || deeper == 0 && !ours.beyond) {
				n.known = theirs.record
			}
		}
	}
	n.settled = !n.principal && n.known.settles(n.ply, n.depth-w.slack(n), n.beta)
	if w.style.attacker == w.stack[n.ply].position.Turn() {
		// An attacker is often far behind by the static score, in a line that is on record as winning.
		n.promising = n.findIn(n.known, true).lead >= n.beta+Score(w.style.at(n.ply).ProbCutLead)
	} else if n.principal && n.depth >= tuning.ExtensionDepth {
		// The best defence costs nothing, so a slow win comes into view.
		n.extension = 1
	}
}

// slack returns the plies by which the node's record may fall short of its
// depth. A score far from beta is unlikely to cross it with a little more.
func (w *worker) slack(n *node) int {
	const largestGap, largestShare = 80, 7 << 10 // so that every record is renewed in the end
	c, gap := w.style.at(n.ply), int(min(max(n.known.score(n.ply)-n.beta, -largestGap), largestGap))
	return min(max(gap*c.SlackAbove, -gap*c.SlackBelow), largestShare) * n.depth >> 13
}

package search

import (
	"cmp"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
)

// rootMove is a first move, and the last thing learned about it.
type rootMove struct {
	move  board.Move
	score Score
	depth int
	line  []board.Move

	// The rest is set when the tables know every move. A higher rank then beats any score.
	verdict claim.Verdict
	rank    int
}

// inTables reports whether the tables know every root move.
func (w *worker) inTables() bool { return w.rootMoves[0].verdict.Table != board.Unknown }

func (w *worker) listRootMoves() {
	root := &w.stack[0]
	legal := root.position.AppendMoves(root.moves[:0])
	restricted := slices.ContainsFunc(legal, func(m board.Move) bool { return slices.Contains(w.job.Moves, m) })
	w.rootMoves = w.rootMoves[:0]
	for _, m := range legal {
		if !restricted || slices.Contains(w.job.Moves, m) {
			w.rootMoves = append(w.rootMoves, rootMove{move: m})
		}
	}
	w.job.allMoves = len(w.rootMoves) == len(legal)
}

func (w *worker) lineCount() int { return min(max(w.job.Lines, 1), len(w.rootMoves)) }

// deepen searches ever more deeply. Each iteration leaves the move
// ordering that makes the next one cheap, and a move to play if time runs out.
func (w *worker) deepen() {
	stable := 0
	for depth := 1; depth <= w.lastDepth(); depth = w.nextDepth(depth) {
		before := w.rootMoves[0]
		w.adopt(w.nextStyle(depth))
		if w.iterate(depth); w.stopped {
			return
		}
		if stable++; w.rootMoves[0].move != before.move {
			stable = 0
		}
		if w.finishIteration(depth, stable, before.score-w.rootMoves[0].score) {
			return
		}
	}
}

// nextDepth skips a ply if time or nodes are what ends the search. One ply adds
// only a quarter to so narrow a tree, so an iteration for each mostly repeats
// the last. Any other caller may be waiting for a certain depth.
func (w *worker) nextDepth(depth int) int {
	limits, role := w.job.Limits, &w.job.role
	if depth >= tuning.StrideDepth && role.Solver == 0 && limits.Depth == 0 && (limits.Nodes > 0 || w.timer.running() || role.Aside) {
		return depth + 2
	}
	return depth + 1
}

func (w *worker) lastDepth() int {
	if limit := w.job.Limits.Depth; limit > 0 {
		return min(limit, maxDepth)
	}
	return maxDepth
}

// iterate finds the best lines at one depth, and leaves them in order.
func (w *worker) iterate(depth int) {
	w.keepFinished()
	for slot := 0; slot < w.lineCount() && !w.stopped; slot++ {
		w.aspire(slot, depth)
	}
	if !w.stopped {
		slices.SortStableFunc(w.rootMoves[:w.lineCount()], func(a, b rootMove) int {
			return cmp.Or(cmp.Compare(b.rank, a.rank), cmp.Compare(b.score, a.score))
		})
		w.seekMate(depth)
	}
	if w.stopped {
		w.salvage()
	}
}

// finishIteration is the work between iterations. It reports whether to stop.
func (w *worker) finishIteration(depth, stable int, scoreDrop Score) bool {
	// It also stands for the next depth, which may be skipped.
	w.scores[depth] = w.shownScore(&w.rootMoves[0])
	w.scores[depth+1] = w.scores[depth]
	if w.job.Report != nil {
		w.pause()
		w.job.Report(w.result())
	}
	w.mayStop = true
	w.checkLimits()
	return w.stopped || w.certain(depth) || w.timer.enough(stable, scoreDrop)
}

// certain reports whether searching on would change nothing that the caller wants.
func (w *worker) certain(depth int) bool {
	if w.job.Limits.Mate > 0 {
		return w.mateSettled(depth)
	}
	inTables := w.inTables()
	if inTables && depth < tuning.TableDepth && len(w.rootMoves) > 1 {
		return false
	}
	if w.job.Solve {
		return w.proven() != board.Unknown && (inTables || w.rootMoves[w.lineCount()-1].score.isDecisive())
	}
	if w.job.Analysis || w.job.Lines > 1 || !w.job.allMoves || !w.timer.running() {
		return false
	}
	score := w.rootMoves[0].score
	return (inTables && !w.mustFindTheWay() || len(w.rootMoves) == 1) && depth >= tuning.CertainDepth || score.isDecisive() && depth >= score.plies()+tuning.ProofSlack
}

// aspire finds the best of the root moves of one rank from slot on, and brings
// it to that slot. It bets on a score near the last one, as a narrow window cuts off
// sooner, and widens the window each time the bet is lost.
func (w *worker) aspire(slot, depth int) {
	alpha, beta, margin := -infinity, infinity, Score(w.style.at(0).AspirationWindow)
	if last := w.rootMoves[slot].score; depth >= tuning.AspirationDepth {
		margin += last.abs() / 16
		alpha, beta = max(last-margin, -infinity), min(last+margin, infinity)
	}
	end := slot + 1
	for end < len(w.rootMoves) && w.rootMoves[end].rank == w.rootMoves[slot].rank {
		end++
	}
	for {
		score := w.searchRoot(w.rootMoves[slot:end], depth, alpha, beta)
		margin *= 2
		switch {
		case w.stopped:
			return
		case score <= alpha:
			alpha = max(score-margin, -infinity)
		case score >= beta:
			beta = min(score+margin, infinity)
		default:
			return
		}
	}
}

// searchRoot is searchMoves for the first ply. A move that raises alpha goes to
// the front at once, so that an unfinished iteration can still change the move.
func (w *worker) searchRoot(moves []rootMove, depth int, alpha, beta Score) Score {
	n := node{depth: depth, alpha: alpha, beta: beta, principal: true}
	best := -infinity
	for number, m := range moves {
		score := w.searchRootMove(&n, number, m.move)
		if w.stopped {
			break
		}
		best = max(best, score)
		if score <= n.alpha {
			continue
		}
		n.alpha = score
		w.extendLine(0, m.move)
		m.score, m.depth, m.line = score, depth, append(m.line[:0], w.stack[0].line[:w.stack[0].lineLength]...)
		copy(moves[1:], moves[:number])
		moves[0] = m
		if score >= beta {
			break
		}
	}
	return best
}

// searchRootMove spares a move that another part of the team has proven to lose.
func (w *worker) searchRootMove(n *node, number int, m board.Move) Score {
	if loss := w.job.role.Loss; loss != nil {
		if score := Score(loss(m)); score != 0 {
			w.stack[1].lineLength = 0
			return score
		}
	}
	w.play(0, m)
	return w.searchChild(n, number, 0)
}

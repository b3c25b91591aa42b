package search

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

// mateAttempt is an iterative deepening in one style.
type mateAttempt struct {
	style     style
	rootMoves []rootMove
	depth     int
	nodes     uint64
}

// deepenForMate shares the nodes between play, which finds a long mate soonest,
// and a search that prunes nothing, and so can tell that there is none.
func (w *worker) deepenForMate() {
	w.tablePieces = 0 // the tables end a line at a win, and would hide its mate
	play := &mateAttempt{style: evenStyle(w.job.tuning.Play), rootMoves: w.rootMoves}
	exhaustive := &mateAttempt{style: evenStyle(tuning.Exhaustive()), rootMoves: slices.Clone(w.rootMoves)}
	exhaustive.style.salt = exhaustiveSalt
	for min(play.depth, exhaustive.depth) < w.lastDepth() {
		next := play
		if play.depth == w.lastDepth() || exhaustive.nodes < play.nodes && exhaustive.depth < w.lastDepth() {
			next = exhaustive
		}
		before := w.nodes
		w.adopt(next.style)
		w.rootMoves = next.rootMoves
		if w.iterate(next.depth + 1); !w.stopped {
			next.depth++
		}
		next.nodes += w.nodes - before

		w.rootMoves = play.rootMoves
		if score := exhaustive.rootMoves[0].score; score.isDecisive() && score.abs() > play.rootMoves[0].score.abs() {
			w.rootMoves = exhaustive.rootMoves
		}
		if w.stopped || w.finishIteration(next.depth, 0, 0) {
			return
		}
	}
}

// mateSettled reports whether Limits.Mate is answered, after an iteration of either attempt.
func (w *worker) mateSettled(depth int) bool {
	wanted := min(w.job.Limits.Mate, maxDepth)
	moves, found := w.rootMoves[0].score.Mate()
	if proven := w.proven(); found && moves <= wanted || proven == board.Loss || proven == board.Draw {
		return true
	}
	return w.style.salt == exhaustiveSalt && depth >= 2*wanted-1
}

// seekMate lets any winning move take the lead by forcing the end of the game,
// since the nearest capture is not always the nearest end.
func (w *worker) seekMate(depth int) {
	wins := 0
	for wins < len(w.rootMoves) && w.rootMoves[wins].rank > trapGrades {
		wins++
	}
	if wins < 2 {
		return
	}
	w.searchRoot(w.rootMoves[:wins], depth, max(w.rootMoves[0].score, mateBound), infinity)
	if best := &w.rootMoves[0]; best.score >= mateBound {
		best.rank = mateRank
	}
}

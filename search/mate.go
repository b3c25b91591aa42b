package search

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

// mateAttempts pairs play, which finds a long mate soonest, with a search that
// prunes nothing, and so can tell that there is none.
func (w *worker) mateAttempts() []*attempt {
	play, exhaustive := playingStyle(w.job.tuning.Play), playingStyle(tuning.Exhaustive())
	exhaustive.salt = styleSalt(exhaustiveSalt)
	return []*attempt{{hopeful: play, sceptical: play, hope: 1}, {hopeful: exhaustive, sceptical: exhaustive, hope: 1}}
}

// mateSettled reports whether Limits.Mate is answered, after an iteration of either attempt.
func (w *worker) mateSettled(depth int) bool {
	wanted := min(w.job.Limits.Mate, maxDepth)
	moves, found := w.rootMoves[0].score.Mate()
	if proven := w.proven(); found && moves <= wanted || proven == board.Loss || proven == board.Draw {
		return true
	}
	return w.style.salt == styleSalt(exhaustiveSalt) && depth >= 2*wanted-1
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

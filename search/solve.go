package search

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

// exhaustiveSalt is that of the style that prunes nothing. The solvers' follow it.
const exhaustiveSalt = 1

// solverAttempts lets each solver attack for the mover, and for the opponent.
func (w *worker) solverAttempts() (attempts []*attempt) {
	mover := int(w.stack[0].position.Turn())
	for side, hope := range []Score{1, -1} {
		for number, solver := range w.job.tuning.Solvers {
			// The attacker's colour, since its records outlast this search.
			salt := styleSalt(exhaustiveSalt + 1 + 2*number + (mover ^ side))
			attempts = append(attempts, &attempt{
				hopeful: solvingStyle(solver, side, salt), sceptical: solvingStyle(solver.Sceptical(), side, salt), hope: hope,
			})
		}
	}
	return attempts
}

// solvingStyle takes 0 for an attacker who moves at the root, and 1 for the other.
func solvingStyle(solver tuning.Solver, attacker int, salt uint64) style {
	s := style{salt: salt}
	s.sides[attacker], s.sides[1-attacker] = solver.Attacker, solver.Defender
	return s
}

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

package search

import (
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

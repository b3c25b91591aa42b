package search

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

// style is how selective a search is. It is all that the node function knows
// of the purpose of a search.
type style struct {
	// sides holds the constants for the side to move at the root, and for the other.
	sides [2]tuning.Constants
	// salt gives the style its own keys in the table, so that what one style
	// overlooks is not hidden from another. Play has 0.
	salt uint64
	// consults is true if it has advice on records, by the solvers that are its guides.
	consults bool
	guides   []guide

	// The rest is for a solver.
	solves, freeForcedMoves bool
	attacker                board.Color
}

// guide names the records of one solver.
type guide struct {
	salt     uint64
	attacker board.Color
}

const exhaustiveSalt = 0x6A09E667F3BCC909

// guideOf numbers the solvers from 0. Those of one attacker share their cache lines.
func guideOf(solver int, attacker board.Color) guide {
	return guide{(uint64(attacker)+2)*exhaustiveSalt ^ uint64(solver), attacker}
}

func evenStyle(c tuning.Constants) style { return style{sides: [2]tuning.Constants{c, c}} }

// at returns the constants of the side to move at ply.
func (s *style) at(ply int) *tuning.Constants { return &s.sides[ply&1] }

func (w *worker) adopt(s style) {
	for side := range s.sides {
		s.sides[side] = s.sides[side].Varied(w.job.role.Copy)
	}
	w.style = s
	w.stack[0].salt = s.salt ^ w.job.historySalt
}

// nextStyle returns the style for an iteration.
func (w *worker) nextStyle(depth int) style {
	role, set := &w.job.role, w.job.tuning
	if role.Solver > 0 && !w.inTables() {
		return w.solverStyle(depth)
	}
	s := evenStyle(set.Play)
	if role.Guided != nil && role.Guided() {
		s.consults, s.guides = true, append(w.guidesFor(board.Black), w.guidesFor(board.White)...)
	}
	return s
}

func (w *worker) guidesFor(attacker board.Color) (guides []guide) {
	for number := range w.job.tuning.Solvers {
		if number+1 != w.job.role.Solver {
			guides = append(guides, guideOf(number, attacker))
		}
	}
	return guides
}

// solverStyle is the role's own until the attacker seems to win, and then the finisher's.
func (w *worker) solverStyle(depth int) style {
	number, attacker := w.job.role.Solver-1, w.job.role.Attacker
	solver, lead, side := w.job.tuning.Solvers[number], w.rootMoves[0].score, 0
	if attacker != w.stack[0].position.Turn() {
		lead, side = -lead, 1
	}
	if depth > tuning.FinishDepth && lead >= tuning.FinishScore {
		solver = w.job.tuning.Finisher
	}
	s := style{salt: guideOf(number, attacker).salt, consults: true, guides: w.guidesFor(attacker)}
	s.solves, s.freeForcedMoves, s.attacker = true, solver.FreeForcedMoves, attacker
	s.sides[side], s.sides[1-side] = solver.Attacker, solver.Defender
	return s
}

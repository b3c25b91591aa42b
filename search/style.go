package search

import "github.com/kelso-checkers/kelso/internal/core/tuning"

// solverSalt keeps the records of solvers from play. It is even, so that theirs differ in the last bit.
const solverSalt = 0x6A09E667F3BCC908

// style is how selective a search is.
type style struct {
	// sides holds the constants for the side to move at the root, and for the other.
	sides [2]tuning.Constants
	// freeForcedMoves makes no forced move cost depth.
	freeForcedMoves bool
	// solving takes the side to move at the root for an attacker with a win to find.
	solving bool
	// salt gives each of the two solvers its own keys in the table, so that what
	// one overlooks is not hidden from the other. Both keys share a cache line.
	salt uint64
}

func playingStyle(c tuning.Constants) style { return style{sides: [2]tuning.Constants{c, c}} }

func solvingStyle(s tuning.Solver, number int) style {
	return style{
		sides:           [2]tuning.Constants{s.Attacker, s.Defender},
		freeForcedMoves: s.FreeForcedMoves,
		solving:         true,
		salt:            solverSalt + uint64(number),
	}
}

// at returns the constants of the side to move at ply.
func (s *style) at(ply int) *tuning.Constants { return &s.sides[ply&1] }

// extension returns the plies added to a move that is searched with the whole
// window. The defender's best reply costs nothing, so a slow win comes into
// view, and each other defence is then followed as far in its turn.
func (s *style) extension(n *node) int {
	if s.solving && n.principal && !n.attacking() && n.depth >= extensionDepth {
		return 1
	}
	return 0
}

// outlook returns the score by which ProbCut is judged worth trying. An attacker
// is often far behind by the static score, in a line that is on record as winning.
func (s *style) outlook(n *node, static Score) Score {
	if s.solving && n.attacking() && n.known.bound()&atLeast != 0 {
		return max(static, n.known.score(n.ply))
	}
	return static
}

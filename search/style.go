package search

import "github.com/kelso-checkers/kelso/internal/tuning"

// style is how selective a search is. Play uses the tuned constants as they are.
type style struct {
	tuning.Constants
	// freeForcedMoves makes no forced move cost depth.
	freeForcedMoves bool
	// farSighted follows the main line much farther than the others.
	farSighted bool
	// salt gives the style its own keys in the table, so that what one style
	// overlooks is not hidden from another.
	salt uint64
}

// wideStyle finds long chains of sacrifices, each of which looks hopeless.
func wideStyle(c tuning.Constants) style {
	c.FutilityMargin *= 2
	c.ProbCutLead = int(infinity)
	return style{Constants: c, freeForcedMoves: true, farSighted: true, salt: 0x6A09E667F3BCC908}
}

// deepStyle finds the slow wins of endings, which may take a hundred plies. It
// gives up on quiet moves soon, but less so on those that offer a piece.
func deepStyle(c tuning.Constants) style {
	c.ReductionBase, c.ReductionOffer, c.OfferPenalty = 300, -100, 0
	c.ProbCutMargin = 6
	return style{Constants: c, farSighted: true, salt: 0xBB67AE8584CAA73B}
}

// extension returns the plies added to a move that is searched with the whole
// window. The defender's best reply costs nothing, so a slow win comes into
// view, and each other defence is then followed as far in its turn.
func (s *style) extension(n *node) int {
	if s.farSighted && n.principal && n.ply%2 == 1 && n.depth >= extensionDepth {
		return 1
	}
	return 0
}

// probCutPlies returns how much shallower than depth the search of ProbCut is.
func (s *style) probCutPlies(depth int) int {
	if s.farSighted {
		return probCutReduction + depth/4
	}
	return probCutReduction
}

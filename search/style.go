package search

import "github.com/kelso-checkers/kelso/internal/tuning"

// style is how selective a search is. Play uses the tuned constants as they are.
type style struct {
	tuning.Constants
	// freeForcedMoves makes no forced move cost depth.
	freeForcedMoves bool
	// salt gives the style its own keys in the table, so that what one style
	// overlooks is not hidden from another.
	salt uint64
}

// wideStyle finds long chains of sacrifices, each of which looks hopeless.
func wideStyle(c tuning.Constants) style {
	c.FutilityMargin *= 2
	c.ProbCutLead = int(infinity)
	return style{c, true, 0x6A09E667F3BCC908}
}

// deepStyle finds the slow wins of endings, which may take a hundred plies. It
// gives up on quiet moves soon, but not on those that offer a piece.
func deepStyle(c tuning.Constants) style {
	c.ReductionBase, c.ReductionOffer, c.OfferPenalty = 300, -400, 0
	c.ProbCutMargin = 6
	return style{c, false, 0xBB67AE8584CAA73B}
}

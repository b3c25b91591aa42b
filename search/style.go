package search

import "github.com/kelso-checkers/kelso/internal/core/tuning"

// style is how selective a search is. It is all that the node function knows
// of the purpose of a search.
type style struct {
	// sides holds the constants for the side to move at the root, and for the other.
	sides [2]tuning.Constants
	// salt gives the style its own keys in the table, so that what one style
	// overlooks is not hidden from another. Play has 0.
	salt uint64
}

func playingStyle(c tuning.Constants) style { return style{sides: [2]tuning.Constants{c, c}} }

// styleSalt returns the salt for a number from 1.
func styleSalt(number int) uint64 { return uint64(number) * 0x6A09E667F3BCC909 }

// at returns the constants of the side to move at ply.
func (s *style) at(ply int) *tuning.Constants { return &s.sides[ply&1] }

func (w *worker) adopt(s style) {
	w.style = s
	w.stack[0].salt = s.salt ^ w.job.historySalt
}

package index

import (
	"iter"
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
)

// MenOf yields each way to set out the men of a split, Black to move, without its kings.
func MenOf(s Split) iter.Seq[board.Position] {
	return func(yield func(board.Position) bool) {
		for black := range ManSets(s.Men) {
			for white := range ManSets(s.OtherMen) {
				if white <<= 4; black&white == 0 && !yield(Assemble(black, white, 0, board.Black)) {
					return
				}
			}
		}
	}
}

// Assemble is [board.NewPosition] for pieces that are known to be in order.
func Assemble(black, white, kings uint32, turn board.Color) board.Position {
	p, err := board.NewPosition(black, white, kings, turn)
	if err != nil {
		panic(err)
	}
	return p
}

// Random returns a position of the split with Black to move, each as likely as any other.
func Random(s Split, random *rand.Rand) board.Position {
	for {
		var groups [4]uint32
		order := random.Perm(squares)
		for group, size := range [...]uint8{s.Kings, s.Men, s.OtherKings, s.OtherMen} {
			for _, square := range order[:size] {
				groups[group] |= 1 << square
			}
			order = order[size:]
		}
		if p, err := board.NewPosition(groups[0]|groups[1], groups[2]|groups[3], groups[0]|groups[2], board.Black); err == nil {
			return p
		}
	}
}

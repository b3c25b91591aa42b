package index

import (
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
)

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

package index

import (
	"iter"

	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

const (
	squares    = 32
	manSquares = 28 // a man never stands on its crowning row
)

// binomials[k][n] is the number of ways to Choose k of n squares.
var binomials = func() (table [16][squares + 1]uint32) {
	for n := range squares + 1 {
		table[0][n] = 1
		for k := 1; k < len(table) && n > 0; k++ {
			table[k][n] = table[k][n-1] + table[k-1][n-1]
		}
	}
	return table
}()

// Choose returns the number of sets of k among n squares.
func Choose(n int, k uint8) uint64 { return uint64(binomials[k&15][n]) }

// Rank returns how many sets of the same size are smaller as numbers.
func Rank(set uint32) uint64 {
	var rank uint32
	for k := 1; set != 0; k, set = k+1, set&(set-1) {
		rank += binomials[k&15][bitboard.First(set)]
	}
	return uint64(rank)
}

// KingSets yields every set of so many squares, in order of rank.
func KingSets(size uint8) iter.Seq[uint32] { return sets(squares, size) }

// ManSets yields every set of squares for so many men that go up, in order of rank.
func ManSets(size uint8) iter.Seq[uint32] { return sets(manSquares, size) }

func sets(among int, size uint8) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for set := uint64(1)<<size - 1; set < 1<<among && yield(uint32(set)) && set != 0; {
			set = nextSet(set)
		}
	}
}

// nextSet returns the set of the next rank. It carries the lowest run of ones
// upwards, and drops the rest of that run to the bottom.
func nextSet(set uint64) uint64 {
	lowest := set & -set
	carried := set + lowest
	return carried | (set^carried)>>2>>bitboard.First(uint32(lowest))
}

// unrank returns the set of a given rank and size.
func unrank(rank int, size uint8) (set uint64) {
	for square := squares - 1; size > 0; square-- {
		if below := int(Choose(square, size)); below <= rank {
			set, rank, size = set|1<<square, rank-below, size-1
		}
	}
	return set
}

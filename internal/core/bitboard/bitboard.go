// Package bitboard holds the geometry of the board as operations on sets of
// squares. Bit n-1 of a set stands for square n.
//
// "Up" is towards square 32, the way Black's men go. Each square has a
// straight neighbour, 4 away, and a slanted one, 3 or 5 away by its row. Along
// a diagonal the two kinds alternate, so a jump is one step of each kind.
package bitboard

import "math/bits"

// Rows on which men are crowned.
const (
	BlackCrownRow uint32 = 0xF0000000
	WhiteCrownRow uint32 = 0x0000000F
)

const (
	up5Down3 uint32 = 0x07070707 // squares with slanted neighbours at +5 and -3
	up3Down5 uint32 = 0xE0E0E0E0 // squares with slanted neighbours at +3 and -5
)

// SlantUp moves each square to its slanted neighbour above.
func SlantUp(set uint32) uint32 { return set&up5Down3<<5 | set&up3Down5<<3 }

// SlantDown moves each square to its slanted neighbour below.
func SlantDown(set uint32) uint32 { return set&up3Down5>>5 | set&up5Down3>>3 }

// Up returns the squares one step above any square of the set.
func Up(set uint32) uint32 { return set<<4 | SlantUp(set) }

// Down returns the squares one step below any square of the set.
func Down(set uint32) uint32 { return set>>4 | SlantDown(set) }

// JumpersUp returns the squares from which a piece can jump upwards over a
// victim and land on an empty square.
func JumpersUp(victims, empty uint32) uint32 {
	return SlantDown(empty>>4&victims) | (SlantDown(empty)&victims)>>4
}

// JumpersDown is [JumpersUp] for the other direction.
func JumpersDown(victims, empty uint32) uint32 {
	return SlantUp(empty<<4&victims) | (SlantUp(empty)&victims)<<4
}

// Rotate turns the board round: square n becomes square 33-n.
func Rotate(set uint32) uint32 { return bits.Reverse32(set) }

// Count returns the number of squares in the set.
func Count(set uint32) int { return bits.OnesCount32(set) }

// First returns the bit index of the lowest square of a non-empty set.
func First(set uint32) int { return bits.TrailingZeros32(set) & 31 }

// Distance returns the steps a king needs between two bit indexes on an empty board.
func Distance(a, b int) int {
	rows, columns := a/4-b/4, column(a)-column(b)
	return max(rows, -rows, columns, -columns)
}

func column(index int) int { return index%4*2 + 1 - index/4%2 }

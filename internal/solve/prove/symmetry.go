package prove

import (
	"math/bits"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

func onlyKings(p board.Position) bool {
	mover, opponent := p.Sides()
	return mover|opponent == p.Kings()
}

// canonical returns the one position that stands for all that play alike. Kings
// have no heading, so once the men are gone the board may be turned round, or
// mirrored in either long diagonal.
func canonical(p board.Position) board.Position {
	if !onlyKings(p) {
		return p
	}
	black, white := p.Pieces(board.Black), p.Pieces(board.White)
	plain, mirrored := uint64(black)<<32|uint64(white), uint64(mirror(black))<<32|uint64(mirror(white))
	turned := func(sides uint64) uint64 { return bits.RotateLeft64(bits.Reverse64(sides), 32) }
	chosen := max(plain, mirrored, turned(plain), turned(mirrored))
	black, white = uint32(chosen>>32), uint32(chosen)
	return index.Assemble(black, white, black|white, p.Turn())
}

// mirror exchanges the rows and columns of a set of squares.
func mirror(set uint32) (image uint32) {
	for ; set != 0; set &= set - 1 {
		square := bits.TrailingZeros32(set)
		image |= 1 << (4*column(square) + square/8)
	}
	return image
}

func column(square int) int { return square%4*2 + 1 - square/4%2 }

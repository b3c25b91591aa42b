package index

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// Line gives the places of the positions that differ in one king's square alone.
type Line struct {
	// That side's kings are ranked from first on. The place is base, and the
	// rank's last six bits times fineStride, and its others times stride.
	base, first, stride, fineStride uint64
	otherKings                      uint32 // of that side
	men                             uint32 // the squares that the rank leaves out
	turn                            int    // 31 when the board is turned round, else 0
}

// SplitWith returns the material of some fixed pieces with one more king of the given side.
func SplitWith(fixed board.Position, side board.Color) Split {
	s := SplitOf(fixed)
	if side == fixed.Turn() {
		s.Kings++
	} else {
		s.OtherKings++
	}
	return s
}

// EvenLine returns the line whose places are base, plus stride times the rank of
// one side's kings. Those are seen with the board turned so that up's men go up.
func EvenLine(base, stride uint64, otherKings uint32, up board.Color) Line {
	return Line{base: base, stride: stride << 6, fineStride: stride, otherKings: otherKings, turn: 31 * int(up)}
}

// LineOf returns the line made by adding a king of the given side to some fixed pieces. The grid must be that of [SplitWith].
func (g Grid) LineOf(fixed board.Position, side board.Color) Line {
	own, opposing := placementOf(fixed, side), placementOf(fixed, side.Other())
	line := Line{otherKings: squeezed(own.Kings, own.Men), turn: 31 * int(side), men: own.Men}
	axis := g.Columns
	if side == fixed.Turn() {
		line.base, line.stride, line.fineStride = g.rowPart(g.Rows.Find(opposing)), 1<<12, 1
	} else {
		line.base, line.stride, line.fineStride = columnPart(g.Columns.Find(opposing)), uint64(g.Columns.Strips)<<12, 1<<6
		axis = g.Rows
	}
	band, first := axis.Find(Placement{Men: own.Men})
	line.first = uint64(band.FirstStrip<<6 + first)
	return line
}

// squeezed undoes [around].
func squeezed(set, taken uint32) (closed uint32) {
	for ; set != 0; set &= set - 1 {
		closed |= set & -set >> bitboard.Count(taken&(set^(set-1)))
	}
	return closed
}

// At returns the place of the position with the king on a bit index.
func (l *Line) At(square int) uint64 {
	king := uint32(1) << ((square ^ l.turn) & 31)
	rank := l.first + Rank(l.otherKings|king>>(bitboard.Count(l.men&(king-1))&31))
	return l.base + rank>>6*l.stride + rank&63*l.fineStride
}

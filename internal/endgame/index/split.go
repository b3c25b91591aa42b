// Package index gives every endgame position its place in a table.
//
// A table holds one material split, seen from the side to move, with the board
// turned so that this side's men go up. A [Grid] lays it out as a matrix, with a
// row for each placement of the side that waits and a column for each of the
// mover's.
package index

import (
	"fmt"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// Split is the material of the side to move and of the other side.
type Split struct{ Kings, Men, OtherKings, OtherMen uint8 }

// SplitOf returns the material of a position.
func SplitOf(p board.Position) Split {
	mover, other := p.Sides()
	kings := p.Kings()
	return Split{count(mover & kings), count(mover &^ kings), count(other & kings), count(other &^ kings)}
}

func count(set uint32) uint8 { return uint8(bitboard.Count(set)) }

// Splits lists the splits of exactly so many pieces in which each side has one.
// Those with fewer men come first, so crowning leads to an earlier split.
func Splits(pieces int) []Split {
	var splits []Split
	for men := 0; men <= pieces; men++ {
		kings := pieces - men
		for ownMen := 0; ownMen <= men; ownMen++ {
			for ownKings := 0; ownKings <= kings; ownKings++ {
				if own := ownMen + ownKings; own > 0 && own < pieces {
					splits = append(splits, Split{uint8(ownKings), uint8(ownMen), uint8(kings - ownKings), uint8(men - ownMen)})
				}
			}
		}
	}
	return splits
}

// Pieces returns the number of pieces on the board.
func (s Split) Pieces() int { return s.AllKings() + s.AllMen() }

// AllKings returns the number of kings on both sides.
func (s Split) AllKings() int { return int(s.Kings + s.OtherKings) }

// AllMen returns the number of men on both sides.
func (s Split) AllMen() int { return int(s.Men + s.OtherMen) }

// Mover returns the material of the side to move.
func (s Split) Mover() Material { return Material{s.Kings, s.Men} }

// Other returns the material of the side that waits.
func (s Split) Other() Material { return Material{s.OtherKings, s.OtherMen} }

// Versus returns the split in which a is to move against other.
func (a Material) Versus(other Material) Split { return Split{a.Kings, a.Men, other.Kings, other.Men} }

// Mirror returns the same material with the other side to move.
func (s Split) Mirror() Split { return Split{s.OtherKings, s.OtherMen, s.Kings, s.Men} }

// Key packs the split into 16 bits.
func (s Split) Key() uint16 {
	return uint16(s.Kings)<<12 | uint16(s.Men)<<8 | uint16(s.OtherKings)<<4 | uint16(s.OtherMen)
}

// String returns a name such as "2k1m-0k2m": two kings and a man to move against two men.
func (s Split) String() string {
	return fmt.Sprintf("%dk%dm-%dk%dm", s.Kings, s.Men, s.OtherKings, s.OtherMen)
}

package index

import (
	"math"
	"math/bits"

	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// MaskTable is worked out once for up to 256 columns, and serves many rows: each
// of a row's masks is the union of one line of it, a term, for each of the row's pieces.
type MaskTable [termCount]plane.Line

// A jump's term is chosen by the square, and by the directions that the piece's own side blocks.
const (
	blockings = 1 << Directions

	overTerms     = 0 // invalid, or the piece can be taken
	byTerms       = overTerms + squares*blockings
	occupiedTerms = byTerms + squares*blockings
	noneTerm      = occupiedTerms + squares
	allTerm       = noneTerm + 1
	termCount     = allTerm + 1
)

// Set fills the table for the columns with some placements.
func (t *MaskTable) Set(placements []Placement) {
	var f opponents
	for word := range plane.LineWords {
		part := placements[:min(len(placements), plane.Side)]
		placements = placements[len(part):]
		f.set(part)
		t[allTerm][word] = math.MaxUint64
		for square := range squares {
			over, by, c := t[overTerms+square*blockings:], t[byTerms+square*blockings:], &f.squares[square]
			t[occupiedTerms+square][word] = f.occupied[square] | ^f.all
			over[blockings-1][word] = t[occupiedTerms+square][word]
			for blocked := blockings - 2; blocked >= 0; blocked-- {
				free := bits.TrailingZeros(uint(^blocked))
				over[blocked][word] = over[blocked|1<<free][word] | c.over[free]
				by[blocked][word] = by[blocked|1<<free][word] | c.by[free]
			}
		}
	}
}

// Occupied returns the placements with a piece on a square, and the columns that have no placement.
func (t *MaskTable) Occupied(square int) *plane.Line { return &t[occupiedTerms+square] }

// Selection is the terms that the placements of a band choose.
type Selection struct {
	degree             int
	occupied, over, by []uint32
}

// NewSelection returns the selection of a band, given all its placements.
func NewSelection(band *Band, placements []Placement) *Selection {
	f := &Selection{degree: (band.Pieces() + 3) &^ 3}
	for row := range band.Strips * plane.Side {
		unused := uint32(allTerm)
		if row < len(placements) {
			f.add(placements[row])
			unused = noneTerm
		}
		for len(f.by) < (row+1)*f.degree {
			f.occupied, f.over, f.by = append(f.occupied, unused), append(f.over, unused), append(f.by, noneTerm)
		}
	}
	return f
}

func (f *Selection) add(l Placement) {
	for set := l.All(); set != 0; set &= set - 1 {
		square, over, by := bitboard.First(set), uint32(0), uint32(0)
		for direction, next := range neighbours[square] {
			over |= l.All() >> next & 1 << direction
			by |= l.All() >> neighbours[next][direction] & 1 << direction
		}
		if l.Men>>square&1 != 0 {
			by |= blockings - 1<<UpDirections
		}
		f.occupied = append(f.occupied, uint32(occupiedTerms+square))
		f.over = append(f.over, uint32(overTerms+square*blockings)+over)
		f.by = append(f.by, uint32(byTerms+square*blockings)+by)
	}
}

// Bytes returns the memory that the selection takes.
func (f *Selection) Bytes() int { return 3 * 4 * cap(f.by) }

// Masks gives the valid places and the [Masks] of one strip of the band against the columns of a table.
func (f *Selection) Masks(strip int, terms *MaskTable, valid, quiet, threatened *plane.Strip) {
	first := strip * plane.Side * f.degree
	sweep := plane.Sweep{Source: terms[:], Degree: f.degree}
	sweep.Fill(threatened, f.by[first:])
	sweep.Flip = math.MaxUint64
	sweep.Fill(valid, f.occupied[first:])
	sweep.Fill(quiet, f.over[first:])
}

package index

import (
	"math"
	"math/bits"

	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// Terms is a front of up to 256 lineups, made ready to be faced by many rows:
// each of a row's masks is then the union of one term for each of its pieces.
type Terms [termCount]plane.Line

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

// Set makes t the terms of some lineups.
func (t *Terms) Set(lineups []Lineup) {
	var f front
	for word := range plane.LineWords {
		part := lineups[:min(len(lineups), plane.Side)]
		lineups = lineups[len(part):]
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

// Occupied returns the lineups with a piece on a square, and the columns that have no lineup.
func (t *Terms) Occupied(square int) *plane.Line { return &t[occupiedTerms+square] }

// Facing is the terms that the lineups of a band choose.
type Facing struct {
	degree             int
	occupied, over, by []uint32
}

// NewFacing returns the facing of a band, given all its lineups.
func NewFacing(band *Band, lineups []Lineup) *Facing {
	f := &Facing{degree: (band.Pieces() + 3) &^ 3}
	for row := range band.Strips * plane.Side {
		unused := uint32(allTerm)
		if row < len(lineups) {
			f.add(lineups[row])
			unused = noneTerm
		}
		for len(f.by) < (row+1)*f.degree {
			f.occupied, f.over, f.by = append(f.occupied, unused), append(f.over, unused), append(f.by, noneTerm)
		}
	}
	return f
}

func (f *Facing) add(l Lineup) {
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

// Bytes returns the memory that the facing takes.
func (f *Facing) Bytes() int { return 3 * 4 * cap(f.by) }

// Face gives the valid places and the [Masks] of one strip of the band against some terms.
func (f *Facing) Face(strip int, terms *Terms, valid, quiet, threatened *plane.Strip) {
	first := strip * plane.Side * f.degree
	sweep := plane.Sweep{Source: terms[:], Degree: f.degree}
	sweep.Fill(threatened, f.by[first:])
	sweep.Flip = math.MaxUint64
	sweep.Fill(valid, f.occupied[first:])
	sweep.Fill(quiet, f.over[first:])
}

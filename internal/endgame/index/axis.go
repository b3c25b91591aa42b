package index

import (
	"slices"
	"sort"
	"sync"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// Material is the kings and men that one side has.
type Material struct{ Kings, Men uint8 }

// Pieces returns the number of kings and men.
func (a Material) Pieces() int { return int(a.Kings + a.Men) }

// Placement is where one side's pieces stand, with the board turned so that its men go up.
type Placement struct{ Kings, Men uint32 }

// All returns the squares of the kings and the men.
func (l Placement) All() uint32 { return l.Kings | l.Men }

// Material counts the pieces.
func (l Placement) Material() Material { return Material{count(l.Kings), count(l.Men)} }

// Turned returns the placement as the other side sees it.
func (l Placement) Turned() Placement {
	return Placement{bitboard.Rotate(l.Kings), bitboard.Rotate(l.Men)}
}

// Against returns the position in which l is Black's and to move, and whether the two placements fit on the board.
func (l Placement) Against(other Placement) (p board.Position, valid bool) {
	if other = other.Turned(); l.All()&other.All() != 0 {
		return p, false
	}
	return Assemble(l.All(), other.All(), l.Kings|other.Kings, board.Black), true
}

// bandPlacements is the most placements in a band, unless one set of men has more.
const bandPlacements = 4608

// Axis numbers all the placements of one side's material, and cuts them into
// bands. They are the rows or the columns of a [Grid].
type Axis struct {
	Material
	// Bands has those with the men furthest advanced first.
	Bands []*Band
	// Strips is the number of strips in all the bands.
	Strips int

	kingSets int     // for each set of men
	starts   []start // by the rank of the men
}

// start is where the placements with one set of men begin.
type start struct{ band, first int32 }

// Band is the placements of some sets of men, all equally advanced, with
// the kings anywhere. A king's step stays within a band, and a man's leaves it.
type Band struct {
	*Axis
	Number, Advance int
	// Size is the number of placements. They fill Strips strips of 64, which in the whole axis begin at FirstStrip.
	Size, Strips, FirstStrip int

	men []uint32
}

// axes holds every axis, each worked out when it is first asked for.
var axes = func() (all [8][8]func() *Axis) {
	for kings := range all {
		for men := range all[kings] {
			all[kings][men] = sync.OnceValue(func() *Axis { return newAxis(Material{uint8(kings), uint8(men)}) })
		}
	}
	return all
}()

// Axis returns the axis of at most seven pieces.
func (a Material) Axis() *Axis { return axes[a.Kings][a.Men]() }

func newAxis(material Material) *Axis {
	r := &Axis{Material: material, kingSets: int(Choose(squares-int(material.Men), material.Kings)), starts: make([]start, Choose(manSquares, material.Men))}
	levels := make([][]uint32, 6*material.Men+1)
	for men := range ManSets(material.Men) {
		levels[advance(men)] = append(levels[advance(men)], men)
	}
	most := max(bandPlacements/r.kingSets, 1)
	for _, level := range slices.Backward(levels) {
		parts := (len(level) + most - 1) / most
		for part := range parts {
			r.addBand(level[part*len(level)/parts : (part+1)*len(level)/parts])
		}
	}
	return r
}

func (r *Axis) addBand(men []uint32) {
	size := len(men) * r.kingSets
	band := &Band{r, len(r.Bands), advance(men[0]), size, (size + plane.Side - 1) / plane.Side, r.Strips, men}
	for i, set := range men {
		r.starts[Rank(set)] = start{int32(band.Number), int32(i * r.kingSets)}
	}
	r.Bands, r.Strips = append(r.Bands, band), r.Strips+band.Strips
}

// advance returns the rows that the men have come from their back row, in all.
func advance(men uint32) (rows int) {
	for ; men != 0; men &= men - 1 {
		rows += bitboard.First(men) / 4
	}
	return rows
}

// Find returns the band of one of the axis's placements, and its number there.
func (r *Axis) Find(l Placement) (*Band, int) {
	at := r.starts[Rank(l.Men)]
	number := uint32(at.first)
	// The kings are ranked among the squares that the men leave free.
	for k, kings := 1, l.Kings; kings != 0; k, kings = k+1, kings&(kings-1) {
		number += binomials[k&15][(bitboard.First(kings)-bitboard.Count(l.Men&(kings^(kings-1))))&31]
	}
	return r.Bands[at.band], int(number)
}

// bandAt returns the band that has a strip of the axis.
func (r *Axis) bandAt(strip int) *Band {
	return r.Bands[sort.Search(len(r.Bands), func(i int) bool { return r.Bands[i].FirstStrip > strip })-1]
}

// AppendPlacements appends the band's placements from a number on, and at most so many.
func (b *Band) AppendPlacements(dst []Placement, first, most int) []Placement {
	set, rank := first/b.kingSets, first%b.kingSets
	kings := unrank(rank, b.Kings)
	for range min(most, b.Size-first) {
		men := b.men[set]
		dst = append(dst, Placement{around(uint32(kings), men), men})
		if rank++; rank < b.kingSets {
			kings = nextSet(kings)
		} else {
			set, rank, kings = set+1, 0, 1<<b.Kings-1
		}
	}
	return dst
}

// around spreads a set over the squares that are not taken.
func around(set, taken uint32) uint32 {
	for ; taken != 0; taken &= taken - 1 {
		set += set & -(taken & -taken)
	}
	return set
}

package index

import (
	"slices"
	"sort"
	"sync"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// Army is the material of one side.
type Army struct{ Kings, Men uint8 }

// Pieces returns the number of kings and men.
func (a Army) Pieces() int { return int(a.Kings + a.Men) }

// Lineup is where one side's pieces stand, with the board turned so that its men go up.
type Lineup struct{ Kings, Men uint32 }

// All returns the squares of the kings and the men.
func (l Lineup) All() uint32 { return l.Kings | l.Men }

// Army returns the lineup's material.
func (l Lineup) Army() Army { return Army{count(l.Kings), count(l.Men)} }

// Turned returns the lineup as the other side sees it.
func (l Lineup) Turned() Lineup { return Lineup{bitboard.Rotate(l.Kings), bitboard.Rotate(l.Men)} }

// Against returns the position in which l is Black's and to move, and whether the two lineups fit on the board.
func (l Lineup) Against(other Lineup) (p board.Position, valid bool) {
	if other = other.Turned(); l.All()&other.All() != 0 {
		return p, false
	}
	return Assemble(l.All(), other.All(), l.Kings|other.Kings, board.Black), true
}

// bandLineups is the most lineups in a band, unless one placement of the men has more.
const bandLineups = 4608

// Roster numbers all the lineups of an army, and cuts them into bands.
type Roster struct {
	Army
	// Bands has those with the men furthest advanced first.
	Bands []*Band
	// Strips is the number of strips in all the bands.
	Strips int

	kingSets int    // for each placement of the men
	seats    []seat // by the rank of the men
}

// seat is where the lineups with one placement of the men begin.
type seat struct{ band, first int32 }

// Band is the lineups of some placements of the men, all equally advanced, with
// the kings anywhere. A king's step stays within a band, and a man's leaves it.
type Band struct {
	*Roster
	Number, Advance int
	// Size is the number of lineups. They fill Strips strips of 64, which in the whole roster begin at FirstStrip.
	Size, Strips, FirstStrip int

	men []uint32
}

// rosters holds every roster, each worked out when it is first asked for.
var rosters = func() (all [8][8]func() *Roster) {
	for kings := range all {
		for men := range all[kings] {
			all[kings][men] = sync.OnceValue(func() *Roster { return newRoster(Army{uint8(kings), uint8(men)}) })
		}
	}
	return all
}()

// Roster returns the roster of an army of at most seven pieces.
func (a Army) Roster() *Roster { return rosters[a.Kings][a.Men]() }

func newRoster(army Army) *Roster {
	r := &Roster{Army: army, kingSets: int(Choose(squares-int(army.Men), army.Kings)), seats: make([]seat, Choose(manSquares, army.Men))}
	levels := make([][]uint32, 6*army.Men+1)
	for men := range ManSets(army.Men) {
		levels[advance(men)] = append(levels[advance(men)], men)
	}
	most := max(bandLineups/r.kingSets, 1)
	for _, level := range slices.Backward(levels) {
		parts := (len(level) + most - 1) / most
		for part := range parts {
			r.addBand(level[part*len(level)/parts : (part+1)*len(level)/parts])
		}
	}
	return r
}

func (r *Roster) addBand(men []uint32) {
	size := len(men) * r.kingSets
	band := &Band{r, len(r.Bands), advance(men[0]), size, (size + plane.Side - 1) / plane.Side, r.Strips, men}
	for i, set := range men {
		r.seats[Rank(set)] = seat{int32(band.Number), int32(i * r.kingSets)}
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

// Find returns the band of one of the army's lineups, and its number there.
func (r *Roster) Find(l Lineup) (*Band, int) {
	at := r.seats[Rank(l.Men)]
	number := uint32(at.first)
	// The kings are ranked among the squares that the men leave free.
	for k, kings := 1, l.Kings; kings != 0; k, kings = k+1, kings&(kings-1) {
		number += binomials[k&15][(bitboard.First(kings)-bitboard.Count(l.Men&(kings^(kings-1))))&31]
	}
	return r.Bands[at.band], int(number)
}

// bandAt returns the band that has a strip of the roster.
func (r *Roster) bandAt(strip int) *Band {
	return r.Bands[sort.Search(len(r.Bands), func(i int) bool { return r.Bands[i].FirstStrip > strip })-1]
}

// AppendLineups appends the band's lineups from a number on, and at most so many.
func (b *Band) AppendLineups(dst []Lineup, first, most int) []Lineup {
	placement, rank := first/b.kingSets, first%b.kingSets
	kings := unrank(rank, b.Kings)
	for range min(most, b.Size-first) {
		men := b.men[placement]
		dst = append(dst, Lineup{around(uint32(kings), men), men})
		if rank++; rank < b.kingSets {
			kings = nextSet(kings)
		} else {
			placement, rank, kings = placement+1, 0, 1<<b.Kings-1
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

package retro

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// inner is the squares off the edge, the only ones on which a piece can be taken.
const inner uint32 = 0x07E7E7E0

// survivors is what some placements of a band become when they lose the pieces on
// one set of squares: columns of one word in a smaller table.
type survivors struct {
	survivorsKey
	columns  uint64             // the columns that some placement becomes
	rows     [plane.Side]uint32 // that placement's number, by column
	occupied [32]uint64         // the columns with a piece on each square, as the taker sees the board
}

type survivorsKey struct {
	victims uint32 // as the taker sees the board
	men     uint32 // among the victims, so that no two placements share a column
	band    *index.Band
	word    int
}

type survivorList []*survivors

func newSurvivorList(placements []index.Placement, wanted rowSet) (all survivorList) {
	byKey := make(map[survivorsKey]*survivors)
	for number, l := range placements {
		if !wanted.has(l) {
			continue
		}
		exposed := l.All() & inner
		for victims := exposed; victims != 0; victims = (victims - 1) & exposed {
			// One piece takes only from every other row.
			if victims&0x0F0F0F0F != 0 && victims&0xF0F0F0F0 != 0 {
				continue
			}
			left := index.Placement{Kings: l.Kings &^ victims, Men: l.Men &^ victims}
			band, column := find(left)
			key := survivorsKey{bitboard.Rotate(victims), l.Men & victims, band, column / plane.Side}
			r := byKey[key]
			if r == nil {
				r = &survivors{survivorsKey: key}
				byKey[key], all = r, append(all, r)
			}
			r.add(number, column%plane.Side, left)
		}
	}
	// Those that read the same part of the same table go together.
	slices.SortStableFunc(all, func(a, b *survivors) int {
		return cmp.Or(cmp.Compare(a.band.Kings, b.band.Kings), cmp.Compare(a.band.Men, b.band.Men),
			cmp.Compare(a.band.FirstStrip+a.word, b.band.FirstStrip+b.word))
	})
	return all
}

func (r *survivors) add(number, column int, left index.Placement) {
	r.columns |= 1 << column
	r.rows[column] = uint32(number)
	for set := bitboard.Rotate(left.All()); set != 0; set &= set - 1 {
		r.occupied[bitboard.First(set)] |= 1 << column
	}
}

func (r survivorList) bytes() int64 { return int64(584 * len(r)) }

// playCaptures gives the positions with a capture their values. They must come
// in marked as lost, which each stays until some capture does better.
//
// A capture changes both placements. The mover's change is one of rows in the
// smaller table, and once the result is transposed, so is the victim's.
func (s *Cache) playCaptures(t index.Tile, wanted rowSet, v *values) error {
	groups := s.jumps(t.Columns, t.Rows.Pieces())
	play := capturePlay{tiles: make(map[*index.Band]*values)}
	for _, left := range s.survivorList(t.Rows, wanted) {
		r := groups[left.victims]
		if r == nil {
			continue
		}
		if err := play.prepare(s, r, left); err != nil {
			return err
		}
		for rest := r.jumps; len(rest) > 0; {
			rest = play.strip(rest, left, v)
		}
	}
	return nil
}

// capturePlay is one group of captures against one set of survivors.
type capturePlay struct {
	allowed []uint64  // by route
	after   []columns // by target
	// tiles holds on to those with the columns of one band, however small the cache.
	band  *index.Band
	tiles map[*index.Band]*values
}

// columns is the same column of both planes of some values.
type columns struct{ lost, notWon []plane.Line }

func (c *capturePlay) prepare(s *Cache, r *captureGroup, left *survivors) error {
	c.allowed, c.after = c.allowed[:0], c.after[:0]
	for _, way := range r.routes {
		c.allowed = append(c.allowed, way.allowed(&left.occupied)&left.columns)
	}
	if c.band != left.band {
		c.band = left.band
		clear(c.tiles)
	}
	for _, target := range r.targets {
		if c.tiles[target] == nil {
			after, err := s.values(index.Tile{Rows: target, Columns: left.band}, allRows)
			if err != nil {
				return err
			}
			c.tiles[target] = after
		}
		c.after = append(c.after, c.tiles[target].column(left.word/plane.LineWords))
	}
	return nil
}

// strip plays the first jumps, as far as they begin in one strip, and returns the others.
func (c *capturePlay) strip(jumps []jump, left *survivors, v *values) []jump {
	var wins, holds plane.Block
	strip, word := jumps[0].from/plane.Side, left.word&(plane.LineWords-1)
	for ; len(jumps) > 0 && jumps[0].from/plane.Side == strip; jumps = jumps[1:] {
		j := &jumps[0]
		after, allowed := &c.after[j.target], c.allowed[j.route]
		wins[j.from%plane.Side] |= after.lost[j.to][word] & allowed
		holds[j.from%plane.Side] |= after.notWon[j.to][word] & allowed
	}
	wins.Transpose()
	holds.Transpose()
	here := v.column(int(strip / plane.LineWords))
	for set := left.columns; set != 0; set &= set - 1 {
		column := bits.TrailingZeros64(set) & (plane.Side - 1)
		row := left.rows[column]
		here.notWon[row][strip%plane.LineWords] &^= wins[column]
		here.lost[row][strip%plane.LineWords] &^= holds[column]
	}
	return jumps
}

package retro

import (
	"math"
	"math/bits"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// side is the work on one tile. Its moves lead to the other side's.
type side struct {
	tile           index.Tile
	other          *side
	movers, waiter *bandMasks
	steps          *steps

	// These are laid out as the tile is.
	values            *values
	quiet, threatened plane.Plane
	plies             []uint8 // empty unless distances are stored
	newLost, newWon   marks   // the lines that the other side has yet to look at

	// These have the mover in their rows, as the other side's values have.
	open    plane.Plane // quiet, and not yet won
	losable plane.Plane // quiet, not yet lost, and no step of a man avoids the loss
	found   plane.Plane // losses that are hidden until their ply is complete
	hidden  marks       // the lines of found that count
	stale   []uint64    // a bit for each row of one column

	positions, longest int
}

// marks has a bit for each line of a plane.
type marks struct {
	strips int
	words  []uint64
}

func (m *marks) reset(like *plane.Plane) {
	m.strips, m.words = like.Strips, zeroed(m.words, like.Strips*like.Columns())
}

func (m *marks) column(number int) []uint64 { return m.words[number*m.strips:][:m.strips] }

func fill(words []uint64) {
	for i := range words {
		words[i] = math.MaxUint64
	}
}

func zeroed[T any](old []T, length int) []T {
	if cap(old) < length {
		return make([]T, length)
	}
	clear(old[:length])
	return old[:length]
}

func (s *side) start(cache *Cache, t index.Tile, other *side) {
	s.tile, s.other, s.positions, s.longest = t, other, 0, 0
	s.movers, s.waiter, s.steps = cache.bandMasks(t.Columns), cache.bandMasks(t.Rows), cache.steps(t.Columns)
	s.values = newValues(t)
	s.quiet.Reset(t.Rows.Strips, t.Columns.Strips)
	s.threatened.Reset(t.Rows.Strips, t.Columns.Strips)
	for _, p := range []*plane.Plane{&s.open, &s.losable, &s.found} {
		p.Reset(t.Columns.Strips, t.Rows.Strips)
	}
	s.newLost.reset(&s.quiet)
	s.newWon.reset(&s.quiet)
	s.hidden.reset(&s.found)
	s.stale = zeroed(s.stale, t.Columns.Strips+1) // the spare row has a word of its own
	if s.plies = s.plies[:0]; tablefile.StoresDistances(t.Split()) {
		s.plies = zeroed(s.plies, t.Blocks()*tablefile.BlockPlaces)
	}
}

func (s *side) contents() *tablefile.Contents {
	return &tablefile.Contents{
		Tile: s.tile, Lost: &s.values.Lost, NotWon: &s.values.NotWon, Quiet: &s.quiet, Threatened: &s.threatened,
		Positions: s.positions, Plies: s.plies, LongestWin: s.longest,
	}
}

// findWins decides the positions in which a king's step leads to a loss, and reports whether there were any.
func (s *side) findWins(ply int) (decided bool) {
	var found plane.Strip
	for column := range s.open.Columns() {
		sweep := plane.Sweep{Source: s.other.values.Lost.Column(column), Degree: s.steps.degree}
		for strip, chosen := range s.staleRows(s.other.newLost.column(column)) {
			if rows := sweep.Run(&found, s.open.Strip(strip, column), s.links(strip), chosen); rows != 0 {
				s.publishWins(&found, rows, strip, column, ply)
				decided = true
			}
		}
	}
	return decided
}

// findLosses finds the positions in which every move leads to a win, and keeps them hidden.
func (s *side) findLosses() {
	for column := range s.losable.Columns() {
		sweep := plane.Sweep{Source: s.other.values.NotWon.Column(column), Degree: s.steps.degree, Flip: math.MaxUint64}
		hidden := s.hidden.column(column)
		for strip, chosen := range s.staleRows(s.other.newWon.column(column)) {
			hidden[strip] = sweep.Run(s.found.Strip(strip, column), s.losable.Strip(strip, column), s.links(strip), chosen)
		}
	}
}

func (s *side) links(strip int) []uint32 {
	return s.steps.kings[strip*plane.Side*s.steps.degree:][:plane.Side*s.steps.degree]
}

// staleRows returns at least the rows that have a king's step into a changed
// one, and clears those. Steps can be taken back, so a row's links serve.
func (s *side) staleRows(changed []uint64) []uint64 {
	defer clear(changed)
	count, degree := 0, s.steps.degree
	for _, rows := range changed {
		count += bits.OnesCount64(rows)
	}
	stale := s.stale
	switch {
	case count*degree == 0:
		return nil
	case count*degree > len(changed)*plane.Side: // marking would cost more than it saves
		fill(stale)
		return stale[:len(changed)]
	}
	clear(stale)
	for strip, rows := range changed {
		for links := s.links(strip); rows != 0; rows &= rows - 1 {
			for _, row := range links[bits.TrailingZeros64(rows)*degree:][:degree] {
				stale[row/plane.Side] |= 1 << (row % plane.Side)
			}
		}
	}
	return stale[:len(changed)]
}

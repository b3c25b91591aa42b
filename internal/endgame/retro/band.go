package retro

import (
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// bandMasks is the placements of a band, made ready to be either a tile's rows or its columns.
type bandMasks struct {
	placements []index.Placement
	selection  *index.Selection
	maskTables []index.MaskTable // for each column of lines
}

func newBandMasks(band *index.Band) *bandMasks {
	placements := band.AppendPlacements(make([]index.Placement, 0, band.Size), 0, band.Size)
	m := &bandMasks{placements, index.NewSelection(band, placements), make([]index.MaskTable, plane.Columns(band.Strips))}
	for column := range m.maskTables {
		m.maskTables[column].Set(placements[column*plane.LineWords*plane.Side:])
	}
	return m
}

func (m *bandMasks) strip(number int) []index.Placement {
	rest := m.placements[number*plane.Side:]
	return rest[:min(len(rest), plane.Side)]
}

func (m *bandMasks) bytes() int64 {
	return int64(8*len(m.placements) + m.selection.Bytes() + len(m.maskTables)*len(index.MaskTable{})*8*plane.LineWords)
}

// steps is the steps that a band's placements have on a board without the opponent.
// One that the opponent blocks leads to an invalid place, which counts for nothing.
type steps struct {
	// kings has degree links for each placement, to those a king's step away. The
	// links that are not needed lead to a plane's spare row.
	kings  []uint32
	degree int
	men    map[*index.Band][]link
}

// link is a move from a placement to one in another band.
type link struct{ from, to uint32 }

func newSteps(band *index.Band, placements []index.Placement) *steps {
	s := &steps{degree: index.Directions * int(band.Kings), men: make(map[*index.Band][]link)}
	s.kings = make([]uint32, band.Strips*plane.Side*s.degree)
	for i := range s.kings {
		s.kings[i] = uint32(band.Strips * plane.Side)
	}
	for number, l := range placements {
		links := s.kings[number*s.degree:][:0]
		for pieces := l.All(); pieces != 0; pieces &= pieces - 1 {
			from := pieces & -pieces
			for targets := reach(index.Placement{Kings: l.Kings & from, Men: l.Men & from}) &^ l.All(); targets != 0; targets &= targets - 1 {
				if target, row := find(moved(l, from, targets&-targets)); target == band {
					links = append(links, uint32(row))
				} else {
					s.men[target] = append(s.men[target], link{uint32(number), uint32(row)})
				}
			}
		}
	}
	return s
}

func (s *steps) bytes() int64 {
	total := 4 * len(s.kings)
	for _, links := range s.men {
		total += 8 * cap(links)
	}
	return int64(total)
}

// reach returns the squares that some pieces could step to on an empty board.
func reach(l index.Placement) uint32 { return bitboard.Up(l.All()) | bitboard.Down(l.Kings) }

// moved returns a placement after one of its pieces has moved.
func moved(l index.Placement, from, to uint32) index.Placement {
	if l.Kings&from != 0 || to&bitboard.BlackCrownRow != 0 {
		return index.Placement{Kings: l.Kings&^from | to, Men: l.Men &^ from}
	}
	return index.Placement{Kings: l.Kings, Men: l.Men&^from | to}
}

func find(l index.Placement) (*index.Band, int) { return l.Material().Axis().Find(l) }

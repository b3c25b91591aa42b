package retro

import (
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// muster is the lineups of a band, made ready to be either a tile's rows or its columns.
type muster struct {
	lineups []index.Lineup
	facing  *index.Facing
	terms   []index.Terms // for each column of lines
}

func newMuster(band *index.Band) *muster {
	lineups := band.AppendLineups(make([]index.Lineup, 0, band.Size), 0, band.Size)
	m := &muster{lineups, index.NewFacing(band, lineups), make([]index.Terms, plane.Columns(band.Strips))}
	for column := range m.terms {
		m.terms[column].Set(lineups[column*plane.LineWords*plane.Side:])
	}
	return m
}

func (m *muster) strip(number int) []index.Lineup {
	rest := m.lineups[number*plane.Side:]
	return rest[:min(len(rest), plane.Side)]
}

func (m *muster) bytes() int64 {
	return int64(8*len(m.lineups) + m.facing.Bytes() + len(m.terms)*len(index.Terms{})*8*plane.LineWords)
}

// steps is the steps that a band's lineups have on a board without the opponent.
// One that the opponent blocks leads to an invalid place, which counts for nothing.
type steps struct {
	// kings has degree links for each lineup, to those a king's step away. The
	// links that are not needed lead to a plane's spare row.
	kings  []uint32
	degree int
	men    map[*index.Band][]link
}

// link is a move from a lineup to one in another band.
type link struct{ from, to uint32 }

func newSteps(band *index.Band, lineups []index.Lineup) *steps {
	s := &steps{degree: index.Directions * int(band.Kings), men: make(map[*index.Band][]link)}
	s.kings = make([]uint32, band.Strips*plane.Side*s.degree)
	for i := range s.kings {
		s.kings[i] = uint32(band.Strips * plane.Side)
	}
	for number, l := range lineups {
		links := s.kings[number*s.degree:][:0]
		for pieces := l.All(); pieces != 0; pieces &= pieces - 1 {
			from := pieces & -pieces
			for targets := reach(index.Lineup{Kings: l.Kings & from, Men: l.Men & from}) &^ l.All(); targets != 0; targets &= targets - 1 {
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
func reach(l index.Lineup) uint32 { return bitboard.Up(l.All()) | bitboard.Down(l.Kings) }

// moved returns a lineup after one of its pieces has moved.
func moved(l index.Lineup, from, to uint32) index.Lineup {
	if l.Kings&from != 0 || to&bitboard.BlackCrownRow != 0 {
		return index.Lineup{Kings: l.Kings&^from | to, Men: l.Men &^ from}
	}
	return index.Lineup{Kings: l.Kings, Men: l.Men&^from | to}
}

func find(l index.Lineup) (*index.Band, int) { return l.Army().Roster().Find(l) }

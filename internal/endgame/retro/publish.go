package retro

import (
	"math"
	"math/bits"

	"github.com/kelso-checkers/kelso/internal/endgame/plane"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// fewRows is the most lines of a strip whose bits are moved one by one, and not by transposing it.
const fewRows = 12

// publishLosses reveals the hidden losses, and reports whether there were any.
func (s *side) publishLosses() (decided bool) {
	for column := range s.found.Columns() {
		hidden := s.hidden.column(column)
		for strip, rows := range hidden {
			if rows != 0 {
				publish(&s.values.Lost, &s.newLost, s.found.Strip(strip, column), rows, strip, column)
				decided = true
			}
		}
		clear(hidden)
	}
	return decided
}

func (s *side) publishWins(found *plane.Strip, rows uint64, strip, column, ply int) {
	s.longest = ply
	publish(&s.values.NotWon, &s.newWon, found, rows, strip, column)
	if len(s.plies) == 0 || ply == 1 {
		return
	}
	for ; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		for word, set := range &found[row] {
			first := ((column*plane.LineWords+word)*s.open.Strips+strip)*tablefile.BlockPlaces + row
			for ; set != 0; set &= set - 1 {
				s.plies[first+bits.TrailingZeros64(set)*plane.Side] = uint8(min(ply, math.MaxUint8+1) - 1)
			}
		}
	}
}

// publish flips the bits of a plane that some rows of a strip name. The strip has the rows and columns the other way round.
func publish(to *plane.Plane, changed *marks, found *plane.Strip, rows uint64, strip, column int) {
	first := column * plane.LineWords
	lines, marked := to.Column(strip / plane.LineWords)[first*plane.Side:], changed.column(strip / plane.LineWords)[first:]
	part := strip & (plane.LineWords - 1)
	if bits.OnesCount64(rows) <= fewRows {
		for ; rows != 0; rows &= rows - 1 {
			for word, set := range &found[bits.TrailingZeros64(rows)&(plane.Side-1)] {
				for ; set != 0; set &= set - 1 {
					lines[word*plane.Side+bits.TrailingZeros64(set)][part] ^= rows & -rows
					marked[word] |= set
				}
			}
		}
		return
	}
	for word := range min(plane.LineWords, len(marked)) {
		var block plane.Block
		var touched uint64
		for row := range block {
			block[row] = found[row][word&(plane.LineWords-1)] & -(rows >> row & 1)
			touched |= block[row]
		}
		if touched == 0 {
			continue
		}
		block.Transpose()
		marked[word] |= touched
		target := (*plane.Strip)(lines[word*plane.Side:])
		for row, set := range &block {
			target[row][part] ^= set
		}
	}
}

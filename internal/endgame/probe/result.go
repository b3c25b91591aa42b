package probe

import (
	"iter"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// FinishedRow is a row of a finished slice.
type FinishedRow struct {
	Row
	// QuietWins is the won positions without a capture.
	QuietWins uint32
	// Plies holds the distances by the free king's bit index.
	Plies []uint8
}

// Rows yields the quiet wins with one side to move, each once: as the
// row in which the free king is the lowest of its side's kings.
func (r *Retrograde) Rows(turn board.Color) iter.Seq[FinishedRow] {
	return func(yield func(FinishedRow) bool) {
		for number, known := range r.states[turn] {
			row, ok := r.row(turn, number)
			if !ok {
				continue
			}
			otherKings := row.Fixed.Pieces(r.free) & row.Fixed.Kings()
			positions := row.empty() & (otherKings&-otherKings - 1)
			captures, _ := row.captures()
			known := FinishedRow{row, positions &^ captures &^ known.notWon, r.plies[turn][32*number:][:32]}
			if known.QuietWins != 0 && !yield(known) {
				return
			}
		}
	}
}

// sliceDistances is the distances of a finished slice.
type sliceDistances struct {
	free  board.Color
	width uint64
	plies [2][]uint8
}

// takeDistances hands over the distances.
func (r *Retrograde) takeDistances() *sliceDistances {
	d := &sliceDistances{r.free, uint64(len(r.kings[board.White].sets)), r.plies}
	r.plies = [2][]uint8{}
	return d
}

// of returns the distance of a won or lost position of the slice, up to 255.
func (d *sliceDistances) of(p board.Position) int {
	kings := [2]uint32{p.Pieces(board.Black) & p.Kings(), p.Pieces(board.White) & p.Kings()}
	square := bitboard.First(kings[d.free])
	kings[d.free] &^= 1 << square
	number := index.Rank(kings[board.Black])*d.width + index.Rank(kings[board.White])
	return int(d.plies[p.Turn()][32*number+uint64(square)])
}

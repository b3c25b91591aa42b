package solve

import (
	"iter"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// Solved is a row of a solved field.
type Solved struct {
	Row
	// QuietWins is the won positions without a capture.
	QuietWins uint32
	// Plies holds the distances by the rover's bit index.
	Plies []uint8
}

// Rows yields the quiet wins with one side to move, each once: as the
// row in which the rover is the lowest of its side's kings.
func (s *Solver) Rows(turn board.Color) iter.Seq[Solved] {
	return func(yield func(Solved) bool) {
		for number, known := range s.states[turn] {
			row, ok := s.row(turn, number)
			if !ok {
				continue
			}
			comrades := row.Frame.Pieces(s.rover) & row.Frame.Kings()
			positions := row.empty() & (comrades&-comrades - 1)
			captures, _ := row.captures()
			solved := Solved{row, positions &^ captures &^ known.notWon, s.plies[turn][32*number:][:32]}
			if solved.QuietWins != 0 && !yield(solved) {
				return
			}
		}
	}
}

// Distances is the distances of a solved field.
type Distances struct {
	rover board.Color
	width uint64
	plies [2][]uint8
}

// TakeDistances hands over the distances.
func (s *Solver) TakeDistances() *Distances {
	d := &Distances{s.rover, uint64(len(s.kings[board.White].sets)), s.plies}
	s.plies = [2][]uint8{}
	return d
}

// Of returns the distance of a won or lost position of the field, up to 255.
func (d *Distances) Of(p board.Position) int {
	kings := [2]uint32{p.Pieces(board.Black) & p.Kings(), p.Pieces(board.White) & p.Kings()}
	square := bitboard.First(kings[d.rover])
	kings[d.rover] &^= 1 << square
	number := index.Rank(kings[board.Black])*d.width + index.Rank(kings[board.White])
	return int(d.plies[p.Turn()][32*number+uint64(square)])
}

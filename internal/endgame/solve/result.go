package solve

import (
	"iter"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// Solved is a row of a solved field. Each set is part of Positions.
type Solved struct {
	Row
	Positions, Captures, Won, Lost uint32
	// Plies holds the distances by the rover's bit index, if they were kept.
	Plies []uint8
}

// Rows yields the solved positions with one side to move, each once: as the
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
			solved := Solved{row, positions, positions & captures, positions &^ known.notWon, positions & known.lost, nil}
			if len(s.plies[turn]) > 0 {
				solved.Plies = s.plies[turn][32*number:][:32]
			}
			if positions != 0 && !yield(solved) {
				return
			}
		}
	}
}

// LongestWin returns the greatest distance among the won positions with one side to move.
func (s *Solver) LongestWin(turn board.Color) int { return s.longest[turn] }

// Distances is the distances of a solved field.
type Distances struct {
	rover board.Color
	width uint64
	plies [2][]uint8
}

// TakeDistances hands over the distances, which must have been kept.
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

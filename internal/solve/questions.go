package solve

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/solve/prove"
	"github.com/kelso-checkers/kelso/search"
)

// question asks whether side gets at least value after a move. The zero move
// leaves the choice to the mover.
type question struct {
	move  board.Move
	side  board.Color
	value board.Value
}

func (q question) goal(position board.Position) prove.Goal {
	if !q.move.IsZero() {
		position = position.Play(q.move)
	}
	return prove.Goal{Position: position, Side: q.side, Value: q.value}
}

// subjects returns the moves whose values are wanted, given the best lines.
func (p *proofs) subjects(lines []search.Line) (moves []board.Move) {
	// The lines say nothing of the moves that are not among them.
	if p.asksAboutPosition && len(lines) < len(p.entries) {
		moves = append(moves, board.Move{})
	}
	if len(lines) > 1 || moves == nil || p.isGame {
		for _, line := range lines {
			moves = append(moves, line.Moves[0])
		}
	}
	// Without that question, any move that might do better must be asked about.
	for _, e := range p.entries {
		if !p.asksAboutPosition && e.allowed && e.High() > p.entry(lines[0].Moves[0]).Low() && !slices.Contains(moves, e.move) {
			moves = append(moves, e.move)
		}
	}
	return moves
}

// questions lists what is wanted and not yet proven or disproven.
func (p *proofs) questions(lines []search.Line) (open []question) {
	for _, m := range p.subjects(lines) {
		for _, side := range [...]board.Color{board.Black, board.White} {
			for _, value := range [...]board.Value{board.Draw, board.Win} {
				if q := (question{m, side, value}); p.isOpen(q) && (value == board.Draw || p.winPlies > 0) {
					open = append(open, q)
				}
			}
		}
	}
	return open
}

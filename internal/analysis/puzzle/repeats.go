package puzzle

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// written is a puzzle as it is read back from the output, which is all that a resumed job has of it.
type written struct {
	text     []byte
	solution *board.Game
}

// collection is the puzzles that have been written.
type collection struct {
	count int
	asked map[board.Position]bool
}

// add returns the text of the puzzles that ask something new. Games that come to
// one stroke by different ways give puzzles that share a part of their solutions.
func (c *collection) add(puzzles []written) (output []byte) {
	if c.asked == nil {
		c.asked = map[board.Position]bool{}
	}
	for _, p := range puzzles {
		questions := questionsOf(p.solution)
		if slices.ContainsFunc(questions, func(position board.Position) bool { return c.asked[position] }) {
			continue
		}
		for _, position := range questions {
			c.asked[position] = true
		}
		c.count, output = c.count+1, append(output, p.text...)
	}
	return output
}

// questionsOf returns the positions in which the solver has a move to find, turned so that Black is to play.
func questionsOf(solution *board.Game) (asked []board.Position) {
	for ply := 0; ply < solution.Plies(); ply += 2 {
		position := solution.PositionAt(ply)
		if position.Turn() == board.White {
			position = position.Flip()
		}
		if !position.HasCapture() {
			asked = append(asked, position)
		}
	}
	return asked
}

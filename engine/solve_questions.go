package engine

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/prove"
)

// winningLead is the score from which a win is the likelier result.
const winningLead = 70

// question asks whether side gets at least value after a move. The zero move
// leaves the choice to the mover.
type question struct {
	move   board.Move
	side   board.Color
	value  board.Value
	weight float64 // its share of a round
}

func (q question) goal(position board.Position) prove.Goal {
	if !q.move.IsZero() {
		position = position.Play(q.move)
	}
	return prove.Goal{Position: position, Side: q.side, Value: q.value}
}

// questions lists what is wanted and not yet proven or disproven.
func (s *solver) questions() (open []question) {
	lines := s.ledger.amend(s.estimate.Lines)
	mover := s.ledger.position.Turn()
	add := func(move board.Move, score Score, scale float64) {
		for _, q := range []question{
			{move, mover, board.Draw, drawWeight(score)},
			{move, mover.Other(), board.Draw, drawWeight(-score)},
			// A composer hides a win for the mover, whatever the score.
			{move, mover, board.Win, max(winWeight(score), 0.4)},
			{move, mover.Other(), board.Win, winWeight(-score)},
		} {
			if q.weight *= scale; q.weight > 0 && s.ledger.isOpen(q) && (q.value == board.Draw || s.mayProveWins) {
				open = append(open, q)
			}
		}
	}
	// The lines say nothing of the moves that are not among them.
	if s.ledger.asksAboutPosition && len(lines) < len(s.ledger.entries) {
		add(board.Move{}, lines[0].Score, 1/float64(len(lines)))
		if len(lines) == 1 {
			return open
		}
	}
	for _, line := range lines {
		add(line.Moves[0], line.Score, 1/float64(len(lines)))
	}
	return open
}

// The weights favour what the score makes likely. Yet a fortress scores like a
// win, so a draw is never given up.

func drawWeight(lead Score) float64 {
	if lead <= -winningLead {
		return 1
	}
	return 4
}

func winWeight(lead Score) float64 {
	switch {
	case lead >= winningLead:
		return 2
	case lead > 0:
		return 0.2
	}
	return 0
}

func searchWeight(score Score) float64 {
	if max(score, -score) >= winningLead {
		return 4
	}
	return 1.5
}

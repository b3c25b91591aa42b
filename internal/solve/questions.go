package solve

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/solve/prove"
	"github.com/kelso-checkers/kelso/search"
)

// From clearLead a win is worth looking for, and from winningLead it is the likelier result.
const clearLead, winningLead = 25, 70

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
func (s *scheduler) questions() (open []question) {
	lines := s.proofs.amend(s.estimate.Lines)
	mover := s.proofs.position.Turn()
	add := func(move board.Move, score search.Score, scale float64) {
		weights, leader, leaderWins, trailerWins := sharesAt(score), mover, hiddenWinShare, 0.0
		if score < 0 {
			leader, leaderWins, trailerWins = mover.Other(), 0, hiddenWinShare
		}
		for _, q := range []question{
			{move, leader, board.Draw, weights.leaderHolds},
			{move, leader.Other(), board.Draw, weights.trailerHolds},
			{move, leader, board.Win, max(weights.leaderWins, leaderWins)},
			{move, leader.Other(), board.Win, trailerWins},
		} {
			if q.weight *= scale; q.weight > 0 && s.proofs.isOpen(q) && (q.value == board.Draw || s.mayProveWins) {
				open = append(open, q)
			}
		}
	}
	// The lines say nothing of the moves that are not among them.
	if s.proofs.asksAboutPosition && len(lines) < len(s.proofs.entries) {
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

// shares are the weights of the search and of the questions in a round.
type shares struct {
	search                    float64
	leaderWins                float64
	leaderHolds, trailerHolds float64
}

// sharesAt favours what the score makes likely. The search and the prover find
// different wins. A fortress scores like a win, so a draw is never given up.
func sharesAt(score search.Score) shares {
	switch lead := max(score, -score); {
	case lead >= winningLead:
		return shares{search: 4, leaderWins: 6, leaderHolds: 0.35, trailerHolds: 0.7}
	case lead >= clearLead:
		return shares{search: 5, leaderWins: 1, leaderHolds: 1.5, trailerHolds: 3}
	}
	return shares{search: 2.5, leaderWins: 0.2, leaderHolds: 4, trailerHolds: 4}
}

// hiddenWinShare is the least for the mover's win, which a composer hides whatever the score.
const hiddenWinShare = 0.4

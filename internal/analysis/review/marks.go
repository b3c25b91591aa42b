package review

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// The marks.
const (
	Dubious = "?!"
	Mistake = "?"
	Blunder = "??"
)

// What a move must cost to earn each mark. Marks go by the expected result
// and not by the score: a man lost in a lost game, or in a dead draw, changes
// nothing. Turning a sure draw into a sure loss costs 0.5.
const (
	dubiousCost = 0.08
	mistakeCost = 0.16
	blunderCost = 0.30
	// likelyLoss is the expected result below which a game counts as going to the opponent.
	likelyLoss = 0.3
)

// Cost returns how much of the expected result, from 0 to 1, the move gave away.
func (m Move) Cost() float64 { return max(m.Best.Chances.Expected()-m.Played.Chances.Expected(), 0) }

func markFor(cost float64) string {
	switch {
	case cost >= blunderCost:
		return Blunder
	case cost >= mistakeCost:
		return Mistake
	case cost >= dubiousCost:
		return Dubious
	}
	return ""
}

// markLosingMove finds the loser's last marked move from a position that could
// still be held, provided that the damage was never undone. A game lost on
// time, or by slips too small to mark, has none.
func markLosingMove(moves []Move, result pdn.Result) {
	loser, ok := loserOf(moves, result)
	if !ok {
		return
	}
	bestSince := 0.0 // the most that the loser could expect at any later turn
	for i, m := range slices.Backward(moves) {
		if m.Position.Turn() != loser {
			continue
		}
		before := m.Best.Chances.Expected()
		if m.Mark != "" && before >= likelyLoss && bestSince < before-m.Cost()/2 {
			moves[i].Losing = true
			return
		}
		bestSince = max(bestSince, before)
	}
}

// loserOf returns the side that stands worse at the end, if the record says
// that it lost, or has no result and it stands to lose.
func loserOf(moves []Move, result pdn.Result) (loser board.Color, ok bool) {
	if len(moves) == 0 {
		return loser, false
	}
	last := moves[len(moves)-1]
	loser, expected := last.Position.Turn(), last.Played.Chances.Expected()
	if expected > 0.5 {
		loser, expected = loser.Other(), 1-expected
	}
	if result == pdn.NoResult {
		return loser, expected < likelyLoss
	}
	return loser, result == pdn.WinFor(loser.Other()) && expected <= 0.5-dubiousCost
}

package eval

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// The network is trained on the chance of winning, so all won positions look
// much alike to it. These terms give the search a slope to climb among them.
const (
	winningScore = 43  // trading counts from here,
	huntScore    = 90  // hunting from here,
	rampScore    = 53  // and each in full from this much higher
	certainScore = 143 // beyond this the network counts a third, lest its noise hide the slope

	tradeBonus   = 9   // for each piece that the defender has lost
	surplusBonus = 100 // for each piece of lead beyond the first, lest it be given away

	huntPieces       = 10
	approachBonus    = 8 // for each step that the average king has come closer
	centreBonus      = 3 // for each ring that a hunter is further in, or a prey further out
	doubleCornerCost = 8 // for each defending king that shelters there

	doubleCorners = 0x88000011 // squares 1, 5, 28 and 32
	centre, edge  = 0x00666600, 0xF818181F

	fadeStart = 20 // quiet plies that cost nothing
)

// withProgress adds the terms to the score of the side to move in p, if it has more pieces.
func withProgress(p board.Position, score int) int {
	leader, defender := p.Sides()
	lead := bitboard.Count(leader) - bitboard.Count(defender)
	if lead <= 0 {
		return score
	}
	// The fewer pieces the defender has left, the more an extra one weighs.
	bonus := rampedIn(tradeBonus*(12-bitboard.Count(defender))+surplusBonus*(lead-1), score-winningScore)
	if p.Count() <= huntPieces {
		bonus += rampedIn(huntBonus(leader&p.Kings(), defender&p.Kings()), score-huntScore)
	}
	return min(score, certainScore+(score-certainScore)/3) + bonus
}

func rampedIn(bonus, excess int) int { return bonus * min(max(excess, 0), rampScore) / rampScore }

// huntBonus draws the leader's kings to the centre and towards the defender's.
// It drives those to the edge, and out of the double corners, where a king can
// shuttle for ever.
func huntBonus(hunters, prey uint32) int {
	const farthest = 7
	if prey == 0 {
		return approachBonus * farthest
	}
	closeness := 0
	for set := hunters; set != 0; set &= set - 1 {
		nearest := farthest
		for others := prey; others != 0; others &= others - 1 {
			nearest = min(nearest, bitboard.Distance(bitboard.First(set), bitboard.First(others)))
		}
		closeness += farthest - nearest
	}
	return approachBonus*closeness/max(bitboard.Count(hunters), 1) +
		centreBonus*(centrality(hunters)-centrality(prey)) - doubleCornerCost*bitboard.Count(prey&doubleCorners)
}

func centrality(kings uint32) int { return bitboard.Count(kings&centre) - bitboard.Count(kings&edge) }

// Fade shrinks a score towards a draw as the 40-move count runs out, given
// [board.Game.QuietPlies]. The side that is ahead then seeks progress in time.
func Fade(score, quietPlies int) int {
	if quietPlies <= fadeStart {
		return score
	}
	return score * max(board.QuietLimit-quietPlies, 0) / (board.QuietLimit - fadeStart)
}

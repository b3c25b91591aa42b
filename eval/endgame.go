package eval

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/bitboard"
)

// The network is trained on the chance of winning, so all won positions look
// much alike to it. These terms give the search a slope to climb among them.
const (
	winningScore = 43  // the terms start to count here
	certainScore = 130 // the network says little beyond this
	rampScore    = 53  // and count in full this much higher

	tradeBonus       = 9   // for each piece that the defender has lost
	surplusBonus     = 100 // for each piece of lead beyond the first, lest it be given away
	huntPieces       = 10
	approachBonus    = 2 // for each step that the average king has come closer
	doubleCornerCost = 8 // for each defending king that shelters there

	doubleCorners = 0x88000011 // squares 1, 5, 28 and 32

	fadeStart = 20 // quiet plies that cost nothing
)

// levelOff flattens the score of the side to move in p once it hunts a last
// piece. The network's ups and downs then mean nothing, and would hide the slope.
func levelOff(p board.Position, score int) int {
	if _, defender := p.Sides(); defender&(defender-1) != 0 || score <= certainScore {
		return score
	}
	return certainScore + (score-certainScore)/8
}

// conversionBonus rewards progress by the side to move in p, which leads by score.
func conversionBonus(p board.Position, score int) int {
	leader, defender := p.Sides()
	lead := bitboard.Count(leader) - bitboard.Count(defender)
	if lead <= 0 {
		return 0
	}
	// The fewer pieces the defender has left, the more an extra one weighs.
	bonus := tradeBonus*(12-bitboard.Count(defender)) + surplusBonus*(lead-1)
	if p.Count() <= huntPieces {
		bonus += huntBonus(leader&p.Kings(), defender&p.Kings())
	}
	return bonus * min(score-winningScore, rampScore) / rampScore
}

// huntBonus draws the leader's kings towards the defender's, and the
// defender's out of the double corners, where a king can shuttle for ever.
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
	return approachBonus*closeness/max(bitboard.Count(hunters), 1) - doubleCornerCost*bitboard.Count(prey&doubleCorners)
}

// Fade shrinks a score towards a draw as the 40-move count runs out, given
// [board.Game.QuietPlies]. The side that is ahead then seeks progress in time.
func Fade(score, quietPlies int) int {
	if quietPlies <= fadeStart {
		return score
	}
	return score * max(board.QuietLimit-quietPlies, 0) / (board.QuietLimit - fadeStart)
}

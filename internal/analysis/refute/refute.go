// Package refute says why a move is bad. It cuts an engine's line where the
// damage can be seen, and names that damage in one sentence.
//
// A line shows only one defence. So a sentence says "cannot" or "must" only
// after a search of every defence, and otherwise speaks of "this line".
package refute

import (
	"math/bits"

	"github.com/kelso-checkers/kelso/board"
)

const (
	// LinePlies is as much of a line as [Explain] can use.
	LinePlies = longestPlies + lastingPlies

	longestPlies = 20 // a reader follows no more
	usualPlies   = 8  // of a line that shows nothing
	lastingPlies = 6  // a piece that is won back within these was only lent
)

// Mistake is a move that the caller has found to be bad.
type Mistake struct {
	Position board.Position // before the move
	// Line begins with the move and Better, if it is known, with a better one.
	// Both must be legal.
	Line, Better []board.Move
	// Tables, if not nil, gives the endgame tables' value of a position, or Unknown.
	Tables func(board.Position) board.Value
	// Leaves is what the move leaves its player: Loss, Draw in place of a win, or
	// Unknown. The tables are quoted only if they say the same, and slow damage that
	// is not proven is named only for a Loss.
	Leaves board.Value
}

// Refutation is the answer to a mistake.
type Refutation struct {
	// Moves begins with the opponent's reply. It is empty if the mistake ends the game.
	Moves []board.Move
	// Reason is one sentence, or "" if the moves show nothing that has a name.
	Reason string
}

// Explain returns the refutation that a mistake's line holds.
func Explain(m Mistake) Refutation {
	s := study{m, replay(m.Position, m.Line), replay(m.Position, m.Better), m.Position.Turn(), m.Position.Turn().Other()}
	// The most concrete reason comes first.
	for _, find := range []func() (int, string){s.shot, s.block, s.noSafeMove, s.lostPiece, s.ending, s.king, s.evenShot} {
		if end, reason := find(); reason != "" {
			return Refutation{m.Line[1:end], reason}
		}
	}
	return Refutation{Moves: m.Line[1:s.plainEnd()]}
}

// study is the work on one mistake. Each of its findings is a sentence, or "",
// and the number of plies that show it, the mistake among them.
type study struct {
	Mistake
	line, better    line
	victim, refuter board.Color
}

// plainEnd ends a line where a piece is lost or a man is soon crowned, or else after a few moves.
func (s study) plainEnd() int {
	if end, ok := s.line.firstLoss(); ok && (!s.Line[0].IsCapture() || s.isWorseThanBetter(end)) {
		return end
	}
	if end := s.line.crowning(s.refuter); end <= usualPlies+lastingPlies {
		return s.line.settledFrom(max(end, usualPlies))
	}
	return s.line.settledFrom(usualPlies)
}

// shot finds captures that the victim must go through, and that win a piece or a king.
func (s study) shot() (int, string) {
	end, won := s.line.firstLoss()
	if !won || !s.line.isForcedUpTo(end) {
		end, won = s.line.settledFrom(s.line.crowning(s.refuter)), false
	}
	given, taken := s.line.captures(end)
	if taken == 0 || !s.line.isForcedUpTo(end) || !isSettled(s.line.at(end), s.victim) {
		return 0, ""
	}
	reply, crowns := s.Line[1], s.line.crowning(s.refuter) <= end
	switch isShot := !reply.IsCapture(); {
	case isShot && crowns:
		return end, say(crowningShot, s.refuter, reply, count(given), count(taken))
	case isShot && won:
		return end, say(plainShot, s.refuter, reply, count(given), count(taken))
	case !won || !s.isWorseThanBetter(end):
		return 0, ""
	case given == 0:
		return end, say(capture, s.refuter, count(taken), reply)
	}
	return end, say(exchange, s.refuter, count(given), count(taken))
}

// evenShot finds a shot that wins no piece, but breaks up the position. If the result stands, it is only an exchange.
func (s study) evenShot() (int, string) {
	if s.Leaves == board.Unknown {
		return 0, ""
	}
	end := 2
	for end < len(s.Line) && s.Line[end].IsCapture() {
		end += 2
	}
	// If the victim could capture anyway, the reply offers nothing.
	if end > len(s.Line) || s.Line[1].IsCapture() || s.line.at(1).Pass().HasCapture() || !isSettled(s.line.at(end), s.victim) {
		return 0, ""
	}
	if given, taken := s.line.captures(end); given == taken && taken > 1 {
		return end, say(plainShot, s.refuter, s.Line[1], count(given), count(taken))
	}
	return 0, ""
}

// isWorseThanBetter keeps a piece that was lost anyway from being blamed on the move.
func (s study) isWorseThanBetter(end int) bool {
	return s.line.lead(end) < s.better.lead(s.better.settledFrom(end))
}

// block finds a line that leaves the victim pieces, and no move.
func (s study) block() (int, string) {
	end := len(s.Line)
	if last := s.line.at(end); end > longestPlies || last.Turn() != s.victim || last.HasMove() || last.Pieces(s.victim) == 0 {
		return 0, ""
	}
	if loss, ok := s.line.firstLoss(); ok && loss+lastingPlies < end {
		return 0, "" // the block is only how a lost game ends
	}
	return end, say(blocked, s.victim)
}

// noSafeMove finds a zugzwang: nothing is attacked, but every move puts a piece where it is taken.
func (s study) noSafeMove() (int, string) {
	loss, ok := s.line.firstLoss()
	for end := 2; ok && end < loss; end += 2 {
		p := s.line.at(end)
		if !p.HasCapture() && !p.Pass().HasCapture() && s.proves(p, 1, goal{lead: s.line.lead(end) - 1}) {
			return end, say(zugzwang, s.victim)
		}
	}
	return 0, ""
}

// lostPiece finds a piece that the line loses, and asks whether every other defence loses it too.
func (s study) lostPiece() (int, string) {
	end, ok := s.line.firstLoss()
	if !ok || !s.isWorseThanBetter(end) {
		return 0, ""
	}
	square := s.line.lastLost(end)
	name, number := "man", bits.TrailingZeros32(square)+1
	if s.line.at(1).Kings()&square != 0 {
		name = "king"
	}
	steps, down := s.line.steps(end)+spareSteps, s.line.lead(1)-1
	switch given, taken := s.line.captures(end); {
	case square != 0 && taken == given+1 && s.proves(s.line.at(1), steps, goal{lead: down, piece: square}):
		return end, say(doomedPiece, s.victim, name, number)
	case s.Leaves != board.Loss && end > usualPlies:
		return 0, ""
	case square != 0 && (taken == 1 || s.line.endsInPlainLoss(end)):
		return end, say(lostPiece, s.victim, name, number)
	case given > 0 && s.line.isOneExchange(end):
		return end, say(lostExchange, s.refuter, count(given), count(taken))
	case taken == given+1:
		return end, say(onePieceDown, s.victim)
	default:
		return end, say(piecesDown, s.victim, count(taken-given))
	}
}

// ending finds where the line comes into the tables.
func (s study) ending() (int, string) {
	if s.Tables == nil || s.Leaves == board.Unknown {
		return 0, ""
	}
	for end := 1; end <= min(len(s.Line), longestPlies); end++ {
		p := s.line.at(end)
		if end > 1 && (!isSettled(p, s.victim) || !p.HasMove()) {
			continue
		}
		value := s.Tables(p)
		if p.Turn() != s.victim {
			value = value.Opposite()
		}
		own, other := count(pieces(p, s.refuter)), count(pieces(p, s.victim))
		switch {
		case value == board.Unknown:
		case value != s.Leaves:
			return 0, ""
		case end == 1 && value == board.Loss:
			return s.plainEnd(), say(lostByTables, s.refuter)
		case end == 1:
			return s.plainEnd(), say(drawnByTables, s.refuter)
		case value == board.Loss:
			return end, say(lostEnding, own, other, s.refuter)
		default:
			return end, say(drawnEnding, own, other)
		}
	}
	return 0, ""
}

// king finds the game's first king, if the victim's does not follow at once, and the better move would have kept it out for longer.
func (s study) king() (int, string) {
	end := s.line.crowning(s.refuter)
	if end > longestPlies || s.line.at(1).Kings() != 0 || s.line.crowning(s.victim) <= end+1 || s.better.crowning(s.refuter) <= end+lastingPlies {
		return 0, ""
	}
	end = s.line.settledFrom(end)
	steps, crowned := s.line.steps(end)+spareSteps, goal{lead: max(s.line.lead(1), s.line.lead(end)), king: true}
	if len(s.Better) > 0 && s.proves(s.better.at(1), steps, crowned) {
		return 0, "" // the better line only leaves the king for later
	}
	if s.proves(s.line.at(1), steps, crowned) {
		return end, say(certainKing, s.victim, s.refuter)
	}
	if s.Leaves != board.Loss || end > usualPlies+lastingPlies {
		return 0, ""
	}
	return end, say(firstKing, s.refuter)
}

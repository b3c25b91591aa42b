package refute

import (
	"math"
	"math/bits"

	"github.com/kelso-checkers/kelso/board"
)

// line is moves with their positions. The victim moves first, and at every even ply.
type line struct {
	moves     []board.Move
	positions []board.Position // one more than the moves
}

func replay(start board.Position, moves []board.Move) line {
	positions := []board.Position{start}
	for i, m := range moves {
		positions = append(positions, positions[i].Play(m))
	}
	return line{moves, positions}
}

// at returns the position after so many plies.
func (l line) at(plies int) board.Position { return l.positions[plies] }

func (l line) victim() board.Color { return l.at(0).Turn() }

// lead returns how many more pieces the victim has after so many plies.
func (l line) lead(plies int) int { return leadOf(l.at(plies), l.victim()) }

func leadOf(p board.Position, side board.Color) int { return pieces(p, side) - pieces(p, side.Other()) }

func pieces(p board.Position, side board.Color) int { return bits.OnesCount32(p.Pieces(side)) }

// isSettled reports whether pieces can be counted: no capture is due, and the victim threatens none out of turn.
func isSettled(p board.Position, victim board.Color) bool {
	return !p.HasCapture() && (p.Turn() == victim || !p.Pass().HasCapture())
}

// settledFrom returns the first settled ply from the one given, or else the line's length.
func (l line) settledFrom(plies int) int {
	for plies < len(l.moves) && !isSettled(l.at(plies), l.victim()) {
		plies++
	}
	return min(plies, len(l.moves))
}

// firstLoss returns the ply at which the victim is first seen to have lost a piece
// for good. A side that has just given one may be in the middle of a shot, so
// what counts is how things stand on the other side's turn.
func (l line) firstLoss() (plies int, ok bool) {
	for ply := 2; ply <= len(l.moves); ply++ {
		victimMoves := ply%2 == 0
		switch {
		case !isSettled(l.at(ply), l.victim()):
		case l.lead(ply) >= l.lead(1):
			ok = ok && !victimMoves
		case ok && !victimMoves && ply > plies+lastingPlies:
			return plies, true
		case !ok && ply <= longestPlies:
			plies, ok = ply, true
		}
	}
	return plies, ok
}

// isForcedUpTo reports whether the victim does nothing but capture after the mistake.
func (l line) isForcedUpTo(end int) bool {
	for ply := 2; ply < end; ply += 2 {
		if !l.moves[ply].IsCapture() {
			return false
		}
	}
	return true
}

// isOneExchange reports whether the victim has no free move once the captures begin.
// A count of several exchanges would read as that of a shot.
func (l line) isOneExchange(end int) bool {
	begun := false
	for ply := 1; ply < end; ply++ {
		if begun && ply%2 == 0 && !l.moves[ply].IsCapture() {
			return false
		}
		begun = begun || l.moves[ply].IsCapture()
	}
	return true
}

// endsInPlainLoss reports whether any exchanges are even and over before a last move takes one piece.
func (l line) endsInPlainLoss(end int) bool {
	return !l.moves[end-2].IsCapture() && l.lead(end-1) == l.lead(1) && l.lead(end) == l.lead(1)-1
}

// captures counts the pieces that the refuter gives and takes after the mistake.
func (l line) captures(end int) (given, taken int) {
	lost := func(side board.Color) int { return pieces(l.at(1), side) - pieces(l.at(end), side) }
	return lost(l.victim().Other()), lost(l.victim())
}

// steps counts the moves after the mistake that capture nothing.
func (l line) steps(end int) (n int) {
	for _, m := range l.moves[1:end] {
		if !m.IsCapture() {
			n++
		}
	}
	return n
}

// crowning returns the number of plies up to a side's next new king. If there is none, it is huge.
func (l line) crowning(side board.Color) int {
	for ply, m := range l.moves {
		if before := l.at(ply); before.Turn() == side && before.Kings()&bit(m.From()) == 0 && l.at(ply+1).Kings()&bit(m.To()) != 0 {
			return ply + 1
		}
	}
	return math.MaxInt32
}

// lastLost returns where the victim's last piece to be taken stood just after the
// mistake. It returns 0 if that piece made a capture first, and so was not simply lost.
func (l line) lastLost(end int) (square uint32) {
	for ply := end - 1; ply >= 1; ply-- {
		switch m := l.moves[ply]; {
		case ply%2 == 1 && square == 0:
			square = m.Captured() & -m.Captured()
		case ply%2 == 0 && square == bit(m.To()):
			if m.IsCapture() {
				return 0
			}
			square = bit(m.From())
		}
	}
	return square
}

func bit(s board.Square) uint32 { return 1 << (s - 1) }

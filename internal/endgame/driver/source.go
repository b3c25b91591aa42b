// Package driver reads the endgame tables of Kingsrow, Cake and Chinook through
// Ed Gilbert's library, egdb64.dll, which their owners already have.
//
// The library is a [Source] of raw answers. [Check] decides whether to trust
// one, and [Values] turns its answers into values that can be relied on.
package driver

import (
	"fmt"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// Source is a set of another program's tables. It is safe for concurrent use.
type Source struct {
	// Owner is as in "Kingsrow's".
	Owner string
	// Pieces and Side are the most pieces in all, and on one side.
	Pieces, Side int
	// Lookup answers for a position in range. If either side could capture, the
	// answer is arbitrary. After an error, no further answer is to be believed.
	Lookup func(p board.Position, cachedOnly bool) (Answer, error)
	// Close releases the tables.
	Close func()
}

// Covers reports whether a position is in range. Its table may still be missing.
func (s *Source) Covers(p board.Position) bool {
	mover, other := p.Sides()
	return p.Count() <= s.Pieces && max(bitboard.Count(mover), bitboard.Count(other)) <= s.Side
}

// String returns words such as "10 pieces (Kingsrow's, at most 5 a side)".
func (s *Source) String() string {
	if s.Side >= s.Pieces-1 {
		return fmt.Sprintf("%d pieces (%s)", s.Pieces, s.Owner)
	}
	return fmt.Sprintf("%d pieces (%s, at most %d a side)", s.Pieces, s.Owner, s.Side)
}

// Answer is what a lookup says of the side to move.
type Answer int32

// The answers, with the library's numbers.
const (
	Unavailable Answer = iota - 2 // there is no table of this material
	NotInCache
	Unknown // some tables hold only the positions with one side to move
	Win
	Loss
	Draw
	DrawOrLoss
	WinOrDraw
)

// bounds holds a value from low to high, both included.
type bounds struct{ low, high board.Value }

func exactly(value board.Value) bounds { return bounds{value, value} }
func anyValue() bounds                 { return bounds{board.Loss, board.Win} }

func (b bounds) opposite() bounds { return bounds{b.high.Opposite(), b.low.Opposite()} }
func (b bounds) and(other bounds) bounds {
	return bounds{max(b.low, other.low), min(b.high, other.high)}
}
func (b bounds) or(other bounds) bounds {
	return bounds{max(b.low, other.low), max(b.high, other.high)}
}

// value returns Unknown unless the bounds meet.
func (b bounds) value() board.Value {
	if b.low != b.high {
		return board.Unknown
	}
	return b.low
}

func (b bounds) String() string {
	if b.low == b.high {
		return "a " + b.low.String()
	}
	return fmt.Sprintf("a %v or a %v", b.low, b.high)
}

// bounds takes a number that a later library may add for no answer.
func (a Answer) bounds() bounds {
	switch a {
	case Win:
		return exactly(board.Win)
	case Loss:
		return exactly(board.Loss)
	case Draw:
		return exactly(board.Draw)
	case DrawOrLoss:
		return bounds{board.Loss, board.Draw}
	case WinOrDraw:
		return bounds{board.Draw, board.Win}
	}
	return anyValue()
}

// isCalm reports whether neither side could capture. Only then does a lookup mean anything.
func isCalm(p board.Position) bool { return !p.HasCapture() && !p.Pass().HasCapture() }

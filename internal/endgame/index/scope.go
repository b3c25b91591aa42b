package index

import (
	"fmt"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

const (
	// WholePieces is the most pieces for which a balanced set of tables has every split.
	WholePieces = 6
	// BalancedSide is the most pieces that a side has in the larger splits of a balanced set.
	BalancedSide = 4
)

// Scope is a set of splits from which no move leads out of it: all of up to
// Whole pieces, and the balanced ones of up to Pieces.
type Scope struct{ Pieces, Whole int }

// NewScope returns the splits of up to so many pieces: all, or only the balanced.
func NewScope(pieces int, balanced bool) Scope {
	if balanced {
		return Scope{pieces, min(pieces, WholePieces)}
	}
	return Scope{pieces, pieces}
}

// Covers reports whether the scope has the splits with so many pieces on the two sides.
func (s Scope) Covers(one, other int) bool {
	return one+other <= s.Whole || one+other <= s.Pieces && max(one, other) <= BalancedSide
}

// Holds reports whether the scope has a position's split.
func (s Scope) Holds(p board.Position) bool {
	mover, other := p.Sides()
	return s.Covers(bitboard.Count(mover), bitboard.Count(other))
}

// Has reports whether the scope has a split.
func (s Scope) Has(split Split) bool { return s.Covers(split.Mover().Pieces(), split.Other().Pieces()) }

// Splits lists the scope's splits of exactly so many pieces, in the order of [Splits].
func (s Scope) Splits(pieces int) []Split {
	return slices.DeleteFunc(Splits(pieces), func(split Split) bool { return !s.Has(split) })
}

// UpTo returns the scope without the splits of more pieces.
func (s Scope) UpTo(pieces int) Scope { return Scope{min(s.Pieces, pieces), min(s.Whole, pieces)} }

// Without returns the scope less a split, and less all others of its kind or larger.
func (s Scope) Without(split Split) Scope {
	if pieces := split.Pieces(); !NewScope(pieces, true).Has(split) {
		return Scope{s.Pieces, min(s.Whole, pieces-1)}
	}
	return s.UpTo(split.Pieces() - 1)
}

// Balanced reports whether some splits of up to Pieces pieces are left out.
func (s Scope) Balanced() bool { return s.Whole < s.Pieces }

// String returns words such as "6 pieces" or "8 pieces (at most 4 a side beyond 6)".
func (s Scope) String() string {
	if s.Balanced() {
		return fmt.Sprintf("%d pieces (at most %d a side beyond %d)", s.Pieces, BalancedSide, s.Whole)
	}
	return fmt.Sprintf("%d pieces", s.Pieces)
}

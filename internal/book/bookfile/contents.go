// Package bookfile is the opening book as it is stored. docs/internals/book.md
// describes the bytes.
package bookfile

import (
	"cmp"
	"math"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

const (
	// MaxEntries is the most positions in a book.
	MaxEntries = 5_000_000
	// Decided bounds every score. A game that has come so far needs a search, not a book.
	Decided = 1000
	// MaxLag stands for any greater lag, and for a move that the quick search did not list.
	MaxLag = 255
	// Proven stands for the nodes of a search that proved its value, which no longer one could better.
	Proven = math.MaxUint32
)

// Contents is a whole book.
type Contents struct {
	// Network names the networks that searched it, separated by commas.
	Network string
	// Entries are in the order of [Compare].
	Entries []Entry
}

// Entry is a searched position. One with a single legal move needs none.
type Entry struct {
	Position board.Position
	// Ply is the length of the shortest known game that leads here.
	Ply   uint8
	Nodes uint32
	// Moves holds the best first.
	Moves []Move
}

// Move is what is known about a move. Scores are the mover's.
type Move struct {
	Move board.Move
	// Score is what this position's own search made of the move.
	Score int16
	// Value is backed up from the positions that follow, or else equals Score.
	Value int16
	// Lag is how much worse than the best the move looked in a quick MultiPV search.
	Lag   uint8
	Basis Basis
}

// Basis tells what stands behind a move. It is a set of flags.
type Basis uint8

// The flags of a Basis.
const (
	Scored   Basis = 1 << iota // the position's search gave it a Score
	Chosen                     // that search found it best
	Followed                   // the position that it leads to has an entry

	allBases = Scored | Chosen | Followed
)

// Checked reports whether a full search vouches for the move's value.
func (m Move) Checked() bool { return m.Basis&(Chosen|Followed) != 0 }

// Compare orders positions so that each comes after all those that can lead to
// it by captures and steps of men: fuller boards first, then less advanced ones.
func Compare(a, b board.Position) int {
	if order := cmp.Compare(b.Count(), a.Count()); order != 0 {
		return order
	}
	return cmp.Or(
		cmp.Compare(advance(a), advance(b)),
		cmp.Compare(a.Pieces(board.Black), b.Pieces(board.Black)),
		cmp.Compare(a.Pieces(board.White), b.Pieces(board.White)),
		cmp.Compare(a.Kings(), b.Kings()),
		cmp.Compare(a.Turn(), b.Turn()),
	)
}

// SameStage reports whether only king steps could lead from one position to the
// other. [Compare] keeps the positions of a stage together.
func SameStage(a, b board.Position) bool { return a.Count() == b.Count() && advance(a) == advance(b) }

// advance sums the rows that the pieces have gone forward, seven for a king.
func advance(p board.Position) int {
	black, white := p.Pieces(board.Black)&^p.Kings(), p.Pieces(board.White)&^p.Kings()
	return 7*bitboard.Count(p.Kings()) + rowSum(black) + rowSum(bitboard.Rotate(white))
}

// rowSum adds up the row numbers, 0 to 7, of a set, one binary digit at a time.
func rowSum(set uint32) int {
	return bitboard.Count(set&0xF0F0F0F0) + 2*bitboard.Count(set&0xFF00FF00) + 4*bitboard.Count(set&0xFFFF0000)
}

// Len returns the number of positions.
func (c *Contents) Len() int { return len(c.Entries) }

// Find returns a position's entry, or nil.
func (c *Contents) Find(p board.Position) *Entry {
	place, found := slices.BinarySearchFunc(c.Entries, p, func(e Entry, p board.Position) int { return Compare(e.Position, p) })
	if !found {
		return nil
	}
	return &c.Entries[place]
}

// Successor is where a move leads once the forced moves after it have been played.
type Successor struct {
	Position board.Position
	Plies    int
	// KingStep says that a king stepped on the way, so the line could return on itself.
	KingStep bool
}

// Reach plays m and then every forced move. It fails if the game ends on the way.
func Reach(p board.Position, m board.Move) (successor Successor, ok bool) {
	var room [16]board.Move
	kingStep := false
	for plies := 1; plies <= board.QuietLimit; plies++ {
		kingStep = kingStep || p.Reversible(m)
		p = p.Play(m)
		moves := p.AppendMoves(room[:0])
		if len(moves) != 1 {
			return Successor{p, plies, kingStep}, len(moves) > 1
		}
		m = moves[0]
	}
	return Successor{}, false
}

// Follow is [Reach] for lines that must never return on themselves: it also fails if a king steps.
func Follow(p board.Position, m board.Move) (successor Successor, ok bool) {
	successor, ok = Reach(p, m)
	return successor, ok && !successor.KingStep
}

// Back returns a value of the successor's position as the first mover sees it.
func (s Successor) Back(value int16) int16 {
	if s.Plies%2 == 1 {
		return -value
	}
	return value
}

// Value returns the backed-up value of the position.
func (e *Entry) Value() int16 { return e.Moves[0].Value }

// Find returns what is known about a move, or nil.
func (e *Entry) Find(move board.Move) *Move {
	if i := slices.IndexFunc(e.Moves, func(m Move) bool { return m.Move == move }); i >= 0 {
		return &e.Moves[i]
	}
	return nil
}

// GoodMargin returns how far below the best a good move may be. Every early
// choice draws and is well covered, so variety costs least there.
func (e *Entry) GoodMargin() int16 {
	const earlyPlies, early, later = 3, 8, 1
	if e.Ply < earlyPlies && e.Position.Count() == board.Start().Count() {
		return early
	}
	return later
}

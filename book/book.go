// Package book answers opening positions from searches made beforehand.
//
// One book is part of the binary, and "kelso book build" makes others.
// [Ballots] lists the three-move openings.
package book

import (
	"math/rand/v2"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/book/embedded"
)

// Book is a set of positions with the values of their moves. It never changes,
// so it is safe for concurrent use.
type Book struct {
	contents interface {
		Len() int
		Find(board.Position) *bookfile.Entry
	}
}

// Embedded returns the book that is part of the binary.
func Embedded() *Book { return &Book{embedded.Pages()} }

// Open reads a book's file into memory. A damaged file, or one in a newer
// format, gives an error that names it.
func Open(path string) (*Book, error) {
	contents, err := bookfile.Load(path)
	if err != nil {
		return nil, err
	}
	return &Book{contents}, nil
}

// Len returns the number of positions that were searched for the book.
func (b *Book) Len() int { return b.contents.Len() }

// Selection says which moves may be played. Each value includes those below it.
type Selection uint8

// The selections.
const (
	None Selection = iota
	Best           // the moves of the highest value
	Good           // those that are practically as good
	All            // those that are sound, if a little worse
)

const (
	// allMargin is how far below the best a sound move may be.
	allMargin = 12
	// doubtMargin is how far an unchecked move may promise more than the best
	// checked one before the book had better leave the choice to a search.
	doubtMargin = 7
)

// Move is a move that the book knows.
type Move struct {
	Move board.Move
	// Value is the mover's score after it, where 100 is about a man.
	Value int
	// Checked is false if the value is only a quick estimate. Such a move is never played.
	Checked bool
	// Selection is the narrowest that plays the move, or None.
	Selection Selection
}

// Moves returns the moves that the book knows in a position, best first.
func (b *Book) Moves(p board.Position) []Move {
	entry := b.entry(p)
	if entry == nil {
		return nil
	}
	moves := make([]Move, len(entry.Moves))
	best, playable := bestChecked(entry)
	for i, m := range entry.Moves {
		moves[i] = Move{Move: m.Move, Value: int(m.Value), Checked: m.Checked()}
		switch loss := best - m.Value; {
		case !playable || !m.Checked():
		case loss == 0:
			moves[i].Selection = Best
		case loss <= entry.GoodMargin():
			moves[i].Selection = Good
		case loss <= allMargin:
			moves[i].Selection = All
		}
	}
	return moves
}

// Choose picks one of the selected moves at random, the same one for the same
// position and seed. If ok is false, the position needs a search.
func (b *Book) Choose(p board.Position, selection Selection, seed uint64) (choice Move, ok bool) {
	moves := slices.DeleteFunc(b.Moves(p), func(m Move) bool { return m.Selection == None || m.Selection > selection })
	if len(moves) == 0 {
		return Move{}, false
	}
	return moves[rand.New(rand.NewPCG(seed, p.Hash())).IntN(len(moves))], true
}

// Line returns the best play from a position for as far as the book goes.
func (b *Book) Line(p board.Position) []board.Move {
	var line []board.Move
	for {
		moves := b.Moves(p)
		best := slices.IndexFunc(moves, func(m Move) bool { return m.Selection == Best })
		if best < 0 {
			return line
		}
		m := moves[best].Move
		// After a king's step the line could come round again.
		if line = append(line, m); p.Reversible(m) {
			return line
		}
		p = p.Play(m)
	}
}

// Ply returns the length of the shortest game in the book that reaches a position.
func (b *Book) Ply(p board.Position) (ply int, ok bool) {
	if entry := b.entry(p); entry != nil {
		return int(entry.Ply), true
	}
	return 0, false
}

// entry returns a position's entry, or nil. A forced move is not stored, so
// its entry is made from the position that it leads to.
func (b *Book) entry(p board.Position) *bookfile.Entry {
	moves := p.Moves()
	if len(moves) != 1 {
		return b.contents.Find(p)
	}
	successor, ok := bookfile.Follow(p, moves[0])
	if !ok {
		return nil
	}
	next := b.contents.Find(successor.Position)
	if next == nil {
		return nil
	}
	forced := bookfile.Move{Move: moves[0], Value: successor.Back(next.Value()), Basis: bookfile.Followed}
	return &bookfile.Entry{Position: p, Ply: uint8(max(int(next.Ply)-successor.Plies, 0)), Moves: []bookfile.Move{forced}}
}

// bestChecked returns the best value that a full search vouches for, and
// whether the book may play on the strength of it.
func bestChecked(entry *bookfile.Entry) (value int16, playable bool) {
	for _, m := range entry.Moves {
		if m.Checked() {
			return m.Value, entry.Value()-m.Value <= doubtMargin && max(m.Value, -m.Value) < bookfile.Decided
		}
	}
	return 0, false
}

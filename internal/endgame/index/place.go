package index

import (
	"iter"

	"github.com/kelso-checkers/kelso/board"
)

// Place returns the place of one of the split's positions in a table of version 1.
func (s Split) Place(p board.Position) uint64 {
	mover, other, kings := upright(p)
	place := rankMen(s, mover&^kings, other&^kings)*choose(squares, s.Kings) + Rank(mover&kings)
	return place*choose(squares, s.OtherKings) + Rank(other&kings)
}

// upright returns the pieces with the board turned so that the mover's men go up.
func upright(p board.Position) (mover, other, kings uint32) {
	if p.Turn() == board.White {
		p = p.Flip()
	}
	mover, other = p.Sides()
	return mover, other, p.Kings()
}

func rankMen(s Split, men, otherMen uint32) uint64 {
	return Rank(men)*choose(manSquares, s.OtherMen) + Rank(otherMen>>4)
}

// MenOf yields each way to set out the men of a split, Black to move, without its kings.
func MenOf(s Split) iter.Seq[board.Position] {
	return func(yield func(board.Position) bool) {
		for black := range ManSets(s.Men) {
			for white := range ManSets(s.OtherMen) {
				if white <<= 4; black&white == 0 && !yield(Assemble(black, white, 0, board.Black)) {
					return
				}
			}
		}
	}
}

// WithKings yields each way to add the kings of a split to its men, in order of place.
func WithKings(s Split, men board.Position) iter.Seq[board.Position] {
	blackMen, whiteMen := men.Sides()
	return func(yield func(board.Position) bool) {
		for black := range KingSets(s.Kings) {
			if black&(blackMen|whiteMen) != 0 {
				continue
			}
			for white := range KingSets(s.OtherKings) {
				if white&(blackMen|whiteMen|black) == 0 && !yield(Assemble(blackMen|black, whiteMen|white, black|white, board.Black)) {
					return
				}
			}
		}
	}
}

// Positions yields the positions of a split, Black to move, in the order of version 1.
func (s Split) Positions() iter.Seq[board.Position] {
	return func(yield func(board.Position) bool) {
		for men := range MenOf(s) {
			for p := range WithKings(s, men) {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// Assemble is [board.NewPosition] for pieces that are known to be in order.
func Assemble(black, white, kings uint32, turn board.Color) board.Position {
	p, err := board.NewPosition(black, white, kings, turn)
	if err != nil {
		panic(err)
	}
	return p
}

// RowPart returns what the lineup of the side that waits adds to [Split.Place].
func (s Split) RowPart(l Lineup) uint64 {
	l = l.Turned()
	return Rank(l.Men>>4)*choose(squares, s.Kings)*choose(squares, s.OtherKings) + Rank(l.Kings)
}

// ColumnPart returns what the mover's lineup adds to [Split.Place].
func (s Split) ColumnPart(l Lineup) uint64 {
	return (Rank(l.Men)*choose(manSquares, s.OtherMen)*choose(squares, s.Kings) + Rank(l.Kings)) * choose(squares, s.OtherKings)
}

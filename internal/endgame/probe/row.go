package probe

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// Row is up to 32 positions that differ in the square of one king, the free king.
// A set of them is written as the set of the free king's squares.
type Row struct {
	Fixed board.Position // every piece but the free king
	Side  board.Color    // the free king's
}

// With returns the position that has the free king on a bit index.
func (r Row) With(square int) board.Position {
	pieces := [2]uint32{r.Fixed.Pieces(board.Black), r.Fixed.Pieces(board.White)}
	pieces[r.Side&1] |= 1 << square
	return index.Assemble(pieces[board.Black], pieces[board.White], r.Fixed.Kings()|1<<square, r.Fixed.Turn())
}

func (r Row) freeKingMoves() bool { return r.Side == r.Fixed.Turn() }

func (r Row) empty() uint32 {
	mover, other := r.Fixed.Sides()
	return ^(mover | other)
}

// headings returns the mover's fixed pieces that may go up, and those that may go down.
func (r Row) headings() (up, down uint32) {
	mover, _ := r.Fixed.Sides()
	if r.Fixed.Turn() == board.Black {
		return mover, mover & r.Fixed.Kings()
	}
	return mover & r.Fixed.Kings(), mover
}

// captures returns the positions in which the mover must capture, and those of
// them in which the free king can make the first jump or fall to it.
func (r Row) captures() (all, withFreeKing uint32) {
	_, other := r.Fixed.Sides()
	up, down := r.headings()
	empty := r.empty()
	if r.freeKingMoves() {
		withFreeKing = bitboard.JumpersUp(other, empty) | bitboard.JumpersDown(other, empty)
	} else {
		withFreeKing = up<<4&bitboard.SlantDown(empty) | bitboard.SlantUp(up)&(empty>>4) |
			down>>4&bitboard.SlantUp(empty) | bitboard.SlantDown(down)&(empty<<4)
	}
	// Jumping up to a square is jumping down from it, in reverse.
	landings := (bitboard.JumpersDown(other, up) | bitboard.JumpersUp(other, down)) & empty
	return (withFreeKing | unblocked(landings)) & empty, withFreeKing & empty
}

// steps returns the positions in which the mover has room for a step.
func (r Row) steps() uint32 {
	up, down := r.headings()
	empty := r.empty()
	free := unblocked((bitboard.Up(up) | bitboard.Down(down)) & empty)
	if r.freeKingMoves() {
		free |= around(empty)
	}
	return free & empty
}

// unblocked returns the free king's squares that leave one of the targets open.
func unblocked(targets uint32) uint32 {
	switch {
	case targets == 0:
		return 0
	case targets&(targets-1) == 0:
		return ^targets
	}
	return ^uint32(0)
}

func around(set uint32) uint32 { return bitboard.Up(set) | bitboard.Down(set) }

// ofRow sorts the wanted positions of a row into won and lost; the rest are drawn.
func (v *Values) ofRow(row Row, wanted uint32) (won, lost uint32) {
	if mover, _ := row.Fixed.Sides(); mover == 0 && !row.freeKingMoves() {
		return 0, wanted
	}
	captures, withFreeKing := row.captures()
	if quiet := wanted &^ captures; quiet != 0 {
		won, lost = v.storedValues(row, quiet)
	}
	if wanted &= captures; wanted != 0 {
		moreWon, moreLost := v.captureValues(row, wanted, withFreeKing)
		won, lost = won|moreWon, lost|moreLost
	}
	return won, lost
}

func (v *Values) storedValues(row Row, wanted uint32) (won, lost uint32) {
	split := index.SplitWith(row.Fixed, row.Side)
	layout := v.layout(split)
	if layout == nil {
		return 0, 0
	}
	line := layout.Line(row.Fixed, row.Side)
	var block *tablefile.Block
	var low, high uint32 // the two bits of each value
	number := ^uint64(0)
	for ; wanted != 0; wanted &= wanted - 1 {
		square := bitboard.First(wanted)
		place := line.At(square)
		if place/tablefile.BlockPlaces != number {
			if block, number = v.block(split, place), place/tablefile.BlockPlaces; block == nil {
				return 0, 0
			}
		}
		value := uint32(block.At(place))
		low |= value & 1 << square
		high |= value >> 1 << square
	}
	return low & high, low &^ high
}

// captureValues is ofRow for positions with a capture. Wherever the free king is a
// bystander the captures are those of the fixed pieces, and are played once for all.
func (v *Values) captureValues(row Row, wanted, involved uint32) (won, lost uint32) {
	if wanted&^involved != 0 {
		start := len(v.moves)
		v.moves = row.Fixed.AppendMoves(v.moves)
		moves := v.moves[start:]
		for _, m := range moves {
			involved |= row.inTheWay(m)
		}
		lost = wanted &^ involved
		for _, m := range moves {
			theyWin, theyLose := v.ofRow(Row{row.Fixed.Play(m), row.Side}, wanted&^involved&^won)
			won, lost = won|theyLose, lost&theyWin
		}
		v.moves = v.moves[:start]
	}
	for set := wanted & involved; set != 0; set &= set - 1 {
		switch v.BestMove(row.With(bitboard.First(set))) {
		case board.Win:
			won |= set & -set
		case board.Loss:
			lost |= set & -set
		}
	}
	return won, lost
}

// inTheWay returns at least the squares on which the free king would block a
// capture of the fixed pieces, or be swept up by it.
func (r Row) inTheWay(m board.Move) uint32 {
	landings := uint32(1) << (m.To() - 1)
	if bitboard.Count(m.Captured()) > 1 {
		landings = around(m.Captured())
	}
	if r.freeKingMoves() {
		return landings
	}
	return landings | around(landings)
}

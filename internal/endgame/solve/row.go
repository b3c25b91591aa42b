package solve

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// Row is up to 32 positions that differ in the square of one king, the rover.
// A set of them is written as the set of the rover's squares.
type Row struct {
	Frame board.Position // every piece but the rover
	Rover board.Color
}

// With returns the position that has the rover on a bit index.
func (r Row) With(square int) board.Position {
	pieces := [2]uint32{r.Frame.Pieces(board.Black), r.Frame.Pieces(board.White)}
	pieces[r.Rover&1] |= 1 << square
	return index.Assemble(pieces[board.Black], pieces[board.White], r.Frame.Kings()|1<<square, r.Frame.Turn())
}

func (r Row) roverMoves() bool { return r.Rover == r.Frame.Turn() }

func (r Row) empty() uint32 {
	mover, other := r.Frame.Sides()
	return ^(mover | other)
}

// headings returns the mover's pieces in the frame that may go up, and those that may go down.
func (r Row) headings() (up, down uint32) {
	mover, _ := r.Frame.Sides()
	if r.Frame.Turn() == board.Black {
		return mover, mover & r.Frame.Kings()
	}
	return mover & r.Frame.Kings(), mover
}

// captures returns the positions in which the mover must capture, and those of
// them in which the rover can make the first jump or fall to it.
func (r Row) captures() (all, withRover uint32) {
	_, other := r.Frame.Sides()
	up, down := r.headings()
	empty := r.empty()
	if r.roverMoves() {
		withRover = bitboard.JumpersUp(other, empty) | bitboard.JumpersDown(other, empty)
	} else {
		withRover = up<<4&bitboard.SlantDown(empty) | bitboard.SlantUp(up)&(empty>>4) |
			down>>4&bitboard.SlantUp(empty) | bitboard.SlantDown(down)&(empty<<4)
	}
	// Jumping up to a square is jumping down from it, in reverse.
	landings := (bitboard.JumpersDown(other, up) | bitboard.JumpersUp(other, down)) & empty
	return (withRover | unblocked(landings)) & empty, withRover & empty
}

// steps returns the positions in which the mover has room for a step.
func (r Row) steps() uint32 {
	up, down := r.headings()
	empty := r.empty()
	free := unblocked((bitboard.Up(up) | bitboard.Down(down)) & empty)
	if r.roverMoves() {
		free |= around(empty)
	}
	return free & empty
}

// unblocked returns the rover's squares that leave one of the targets open.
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

// values sorts the wanted positions of a row into won and lost; the rest are drawn.
func (r *Reader) values(row Row, wanted uint32) (won, lost uint32) {
	if mover, _ := row.Frame.Sides(); mover == 0 && !row.roverMoves() {
		return 0, wanted
	}
	captures, withRover := row.captures()
	if quiet := wanted &^ captures; quiet != 0 {
		won, lost = r.storedValues(row, quiet)
	}
	if wanted &= captures; wanted != 0 {
		moreWon, moreLost := r.captureValues(row, wanted, withRover)
		won, lost = won|moreWon, lost|moreLost
	}
	return won, lost
}

func (r *Reader) storedValues(row Row, wanted uint32) (won, lost uint32) {
	split := index.SplitWith(row.Frame, row.Rover)
	var line index.Line
	if grid, tiled := r.grid(split); tiled {
		line = grid.LineOf(row.Frame, row.Rover)
	} else {
		line = index.LineOf(row.Frame, row.Rover)
	}
	var block *tablefile.Block
	var low, high uint32 // the two bits of each value
	number := ^uint64(0)
	for ; wanted != 0; wanted &= wanted - 1 {
		square := bitboard.First(wanted)
		place := line.At(square)
		if place/tablefile.BlockPlaces != number {
			if block, number = r.block(split, place), place/tablefile.BlockPlaces; block == nil {
				return 0, 0
			}
		}
		value := uint32(block.At(place))
		low |= value & 1 << square
		high |= value >> 1 << square
	}
	return low & high, low &^ high
}

// captureValues is values for positions with a capture. Wherever the rover is a
// bystander the captures are the frame's own, and are played once for all.
func (r *Reader) captureValues(row Row, wanted, involved uint32) (won, lost uint32) {
	if wanted&^involved != 0 {
		start := len(r.moves)
		r.moves = row.Frame.AppendMoves(r.moves)
		moves := r.moves[start:]
		for _, m := range moves {
			involved |= row.inTheWay(m)
		}
		lost = wanted &^ involved
		for _, m := range moves {
			theyWin, theyLose := r.values(Row{row.Frame.Play(m), row.Rover}, wanted&^involved&^won)
			won, lost = won|theyLose, lost&theyWin
		}
		r.moves = r.moves[:start]
	}
	for set := wanted & involved; set != 0; set &= set - 1 {
		switch r.BestMove(row.With(bitboard.First(set))) {
		case board.Win:
			won |= set & -set
		case board.Loss:
			lost |= set & -set
		}
	}
	return won, lost
}

// inTheWay returns at least the squares on which the rover would block a
// capture of the frame, or be swept up by it.
func (r Row) inTheWay(m board.Move) uint32 {
	landings := uint32(1) << (m.To() - 1)
	if bitboard.Count(m.Captured()) > 1 {
		landings = around(m.Captured())
	}
	if r.roverMoves() {
		return landings
	}
	return landings | around(landings)
}

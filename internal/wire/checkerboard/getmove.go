// Package checkerboard writes and reads what passes between the CheckerBoard GUI
// and an engine library: the arguments and results of getmove, the status line,
// and the game's history.
package checkerboard

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/wire"
)

// cellCodes holds what stands for each piece: 1 for White or 2 for Black, plus 4 for a man or 8 for a king.
func cellCodes() []int32 {
	return []int32{board.BlackMan: 6, board.BlackKing: 10, board.WhiteMan: 5, board.WhiteKing: 9}
}

func colorCodes() []int32 { return []int32{board.Black: 2, board.White: 1} }

// Board is C's int board[8][8], indexed by file and then rank.
type Board [64]int32

// coordinates returns a square's place in board[x][y].
func coordinates(square board.Square) (x, y int32) {
	y = int32(square-1) / 4
	return 6 - 2*(int32(square-1)%4) + y%2, y
}

func indexOf(square board.Square) int32 {
	x, y := coordinates(square)
	return 8*x + y
}

// BoardOf lays a position out.
func BoardOf(position board.Position) (b Board) {
	for square := board.Square(1); square <= 32; square++ {
		b[indexOf(square)] = cellCodes()[position.At(square)]
	}
	return b
}

func (b Board) position(color int32) (board.Position, error) {
	turn := slices.Index(colorCodes(), color)
	if turn < 0 {
		return board.Position{}, fmt.Errorf("the colour to move is %d, not 1 or 2", color)
	}
	var pieces [32]board.Piece
	for square := board.Square(1); square <= 32; square++ {
		piece := slices.Index(cellCodes(), b[indexOf(square)])
		if piece < 0 {
			return board.Position{}, fmt.Errorf("square %d holds %d, which is no piece", square, b[indexOf(square)])
		}
		pieces[square-1] = board.Piece(piece)
	}
	return wire.NewPosition(pieces, board.Color(turn))
}

// MoveFrom returns the legal move that leads from position to b.
func (b Board) MoveFrom(position board.Position) (board.Move, error) {
	for _, m := range position.Moves() {
		if BoardOf(position.Play(m)) == b {
			return m, nil
		}
	}
	return board.Move{}, errors.New("no legal move leads to the board that the engine returned")
}

// Answer returns all that getmove hands back but the status line: its return
// value, the board after the move, and the ints of the move's struct CBmove.
func Answer(position board.Position, m board.Move, claim board.Value) []int32 {
	const mostJumps = 12
	var jumps, newPiece, oldPiece int32
	var from, to [2]int32
	var path, captured [2 * mostJumps]int32
	var capturedPieces [mostJumps]int32
	before := BoardOf(position)
	after := before
	if !m.IsZero() {
		after = BoardOf(position.Play(m))
		oldPiece, newPiece = before[indexOf(m.From())], after[indexOf(m.To())]
		from[0], from[1] = coordinates(m.From())
		to[0], to[1] = coordinates(m.To())
		route := m.Routes()[0]
		for i, square := range route {
			path[2*i], path[2*i+1] = coordinates(square)
		}
		for ; m.IsCapture() && int(jumps) < len(route)-1; jumps++ {
			x, y := (path[2*jumps]+path[2*jumps+2])/2, (path[2*jumps+1]+path[2*jumps+3])/2
			captured[2*jumps], captured[2*jumps+1], capturedPieces[jumps] = x, y, before[8*x+y]
		}
	}
	result := [...]int32{board.Draw: 0, board.Win: 1, board.Loss: 2, board.Unknown: 3}[claim]
	return slices.Concat([]int32{result}, after[:], []int32{jumps, newPiece, oldPiece}, from[:], to[:], path[:], captured[:], capturedPieces[:])
}

// The bits of info.
const (
	infoHistoryBroken = 1 << 0
	infoExactTime     = 1 << 1
	infoClockShift    = 2 // two bits give the clock's unit: none, 1, 10 or 100 ms
)

// NoTimeLimit is the MaxTime that stands for no limit.
const NoTimeLimit = 8_600_000 * time.Second

// LongestClock is the most that a host should pass as a clock. A longer one needs
// a coarser unit, and Cake takes that bit of info for an order to score every move.
const LongestClock = (1<<16 - 1) * time.Millisecond

// Call holds the arguments of getmove as they are passed.
type Call struct {
	Board          Board
	Color          int32
	MaxTime        time.Duration
	Info, MoreInfo int32
}

// Request is what the arguments of getmove mean.
type Request struct {
	Position      board.Position
	MaxTime       time.Duration // an average, unless ExactTime
	ExactTime     bool
	Clock         *wire.Clock // its MovesToGo cannot be passed
	HistoryBroken bool        // the position does not follow from the last
}

// IsInfinite reports whether the search is to go on until it is told to play.
func (r Request) IsInfinite() bool { return r.Clock == nil && r.MaxTime >= 8_000_000*time.Second }

// Call packs a request to an engine, whose clock must be within [LongestClock].
func (r Request) Call() Call {
	c := Call{Board: BoardOf(r.Position), Color: colorCodes()[r.Position.Turn()], MaxTime: r.MaxTime}
	if r.HistoryBroken {
		c.Info |= infoHistoryBroken
	}
	if r.ExactTime {
		c.Info |= infoExactTime
	}
	if r.Clock != nil {
		c.Info |= 1 << infoClockShift
		c.MoreInfo = int32(r.Clock.Remaining.Milliseconds()<<16 | r.Clock.Increment.Milliseconds())
	}
	return c
}

// Request unpacks the call.
func (c Call) Request() (Request, error) {
	position, err := c.Board.position(c.Color)
	if err != nil {
		return Request{}, fmt.Errorf("invalid position: %w", err)
	}
	r := Request{Position: position, MaxTime: c.MaxTime, ExactTime: c.Info&infoExactTime != 0, HistoryBroken: c.Info&infoHistoryBroken != 0}
	if unit := [...]time.Duration{0, 1, 10, 100}[c.Info>>infoClockShift&3] * time.Millisecond; unit != 0 {
		r.Clock = &wire.Clock{Remaining: time.Duration(uint16(c.MoreInfo>>16)) * unit, Increment: time.Duration(uint16(c.MoreInfo)) * unit}
	}
	return r, nil
}

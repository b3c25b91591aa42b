package protocol

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// CheckerBoard's codes. A cell holds a colour plus a rank, or 0.
const (
	cellWhite = 1
	cellBlack = 2
	cellMan   = 4
	cellKing  = 8

	infoHistoryBroken = 1 << 0
	infoExactTime     = 1 << 1
	infoClockShift    = 2

	cellCount = 64
	// infiniteTime is a little under the maxtime that CheckerBoard sends for no limit.
	infiniteTime = 8_000_000 * time.Second
)

// averagedMoves is how many moves' worth of an average time the search is told
// that it has, so that it can spend more on a hard move and less on an easy one.
const averagedMoves = 6

// getMoveCall is the arguments of CheckerBoard's getmove.
type getMoveCall struct {
	position      board.Position
	maxTime       time.Duration
	exactTime     bool
	clock         *engine.Clock
	historyBroken bool
}

// parseGetMove reads maxtime in milliseconds, then color, info, moreinfo and the cells.
func parseGetMove(text string) (getMoveCall, error) {
	fields := strings.Fields(text)
	if len(fields) != 4+cellCount {
		return getMoveCall{}, errors.New("getmove needs a time, three flags and 64 cells")
	}
	maxTime, err := parseTime("maxtime", fields[0], time.Millisecond)
	numbers := make([]int, len(fields)-1)
	for i := 0; i < len(numbers) && err == nil; i++ {
		numbers[i], err = strconv.Atoi(fields[i+1])
	}
	if err != nil {
		return getMoveCall{}, err
	}
	color, info, moreInfo := numbers[0], numbers[1], uint32(numbers[2])
	call := getMoveCall{maxTime: maxTime, exactTime: info&infoExactTime != 0, historyBroken: info&infoHistoryBroken != 0}
	units := [...]time.Duration{0, time.Millisecond, 10 * time.Millisecond, 100 * time.Millisecond}
	if unit := units[info>>infoClockShift&3]; unit != 0 {
		call.clock = &engine.Clock{Remaining: time.Duration(moreInfo>>16) * unit, Increment: time.Duration(moreInfo&0xFFFF) * unit}
	}
	if call.position, err = positionOfCells(numbers[3:], color); err != nil {
		return getMoveCall{}, fmt.Errorf("invalid position: %w", err)
	}
	return call, nil
}

func (c getMoveCall) isInfinite() bool { return c.clock == nil && c.maxTime >= infiniteTime }

// limits allows for the time already spent, which clearing a large table can make long.
func (c getMoveCall) limits(spent, overhead time.Duration) engine.Limits {
	switch {
	case c.clock != nil:
		return engine.Limits{Clock: &engine.Clock{Remaining: c.clock.Remaining - spent, Increment: c.clock.Increment}}
	case c.isInfinite():
		return engine.Limits{}
	case c.exactTime:
		return engine.Limits{MoveTime: max(c.maxTime-spent-min(overhead, c.maxTime/2), shortestTime)}
	}
	// This clock is a fiction, and needs no margin: give back what the engine will take.
	return engine.Limits{Clock: &engine.Clock{Remaining: c.maxTime*averagedMoves + overhead, MovesToGo: averagedMoves}}
}

// inferGame finds the history of a board for a GUI that sends none. The earlier
// game ends with the engine's last move, which the GUI may not have played.
func inferGame(earlier *board.Game, call getMoveCall) *board.Game {
	if !call.historyBroken {
		game := earlier.Clone()
		if extendTo(game, call.position) || game.Undo() && extendTo(game, call.position) {
			return game
		}
	}
	return board.NewGame(call.position)
}

// extendTo reports whether the game ends in target, after one more move if need be.
func extendTo(game *board.Game, target board.Position) bool {
	from := game.Position()
	return from == target || slices.ContainsFunc(from.Moves(), func(m board.Move) bool {
		return from.Play(m) == target && game.Play(m) == nil
	})
}

// coordinates returns a square's place in CheckerBoard's board[x][y].
func coordinates(square board.Square) (x, y int) {
	y = int(square-1) / 4
	return 6 - 2*(int(square-1)%4) + y%2, y
}

func cellOf(piece board.Piece) int {
	return [...]int{
		board.BlackMan: cellBlack | cellMan, board.BlackKing: cellBlack | cellKing,
		board.WhiteMan: cellWhite | cellMan, board.WhiteKing: cellWhite | cellKing,
	}[piece]
}

func colorOf(code int) (side board.Color, ok bool) {
	if code == cellWhite {
		return board.White, true
	}
	return board.Black, code == cellBlack
}

func positionOfCells(cells []int, color int) (board.Position, error) {
	turn, ok := colorOf(color)
	if !ok {
		return board.Position{}, fmt.Errorf("the colour to move is %d, not 1 or 2", color)
	}
	var pieces [2]uint32
	var kings uint32
	for square := board.Square(1); square <= 32; square++ {
		x, y := coordinates(square)
		cell := cells[8*x+y]
		if cell == 0 {
			continue
		}
		side, ok := colorOf(cell & (cellWhite | cellBlack))
		rank := cell &^ (cellWhite | cellBlack)
		if !ok || rank != cellMan && rank != cellKing {
			return board.Position{}, fmt.Errorf("square %d holds %d, which is no piece", square, cell)
		}
		pieces[side] |= 1 << (square - 1)
		if rank == cellKing {
			kings |= 1 << (square - 1)
		}
	}
	return board.NewPosition(pieces[board.Black], pieces[board.White], kings, turn)
}

// getMoveResults returns all that getmove hands back but the status line: its
// return value, the board after the move, and the move's record.
func getMoveResults(position board.Position, result engine.Result) []int {
	claim := [...]int{board.Draw: 0, board.Win: 1, board.Loss: 2, board.Unknown: 3}[result.Claim]
	after := position
	if !result.Best().IsZero() {
		after = position.Play(result.Best())
	}
	var cells [cellCount]int
	for square := board.Square(1); square <= 32; square++ {
		x, y := coordinates(square)
		cells[8*x+y] = cellOf(after.At(square))
	}
	return slices.Concat([]int{claim}, cells[:], moveRecord(position, result.Best()))
}

// moveRecord lays a move out as the ints of CheckerBoard's struct CBmove.
func moveRecord(position board.Position, m board.Move) []int {
	const mostJumps = 12
	var jumps, newPiece, oldPiece int
	var from, to [2]int
	var path, captured [2 * mostJumps]int
	var capturedPieces [mostJumps]int
	if !m.IsZero() {
		oldPiece, newPiece = cellOf(position.At(m.From())), cellOf(position.Play(m).At(m.To()))
		from[0], from[1] = coordinates(m.From())
		to[0], to[1] = coordinates(m.To())
		route := m.Routes()[0]
		for i, square := range route {
			path[2*i], path[2*i+1] = coordinates(square)
		}
		for ; m.IsCapture() && jumps < len(route)-1; jumps++ {
			x, y := (path[2*jumps]+path[2*jumps+2])/2, (path[2*jumps+1]+path[2*jumps+3])/2
			captured[2*jumps], captured[2*jumps+1] = x, y
			capturedPieces[jumps] = cellOf(position.At(board.Square(4*y + 4 - x/2)))
		}
	}
	return slices.Concat([]int{jumps, newPiece, oldPiece}, from[:], to[:], path[:], captured[:], capturedPieces[:])
}

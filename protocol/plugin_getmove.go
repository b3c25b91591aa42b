package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/wire"
	"github.com/kelso-checkers/kelso/internal/wire/checkerboard"
)

// averagedMoves is how many moves' worth of an average time the search is told
// that it has, so that it can spend more on a hard move and less on an easy one.
const averagedMoves = 6

// parseGetMove reads maxtime in milliseconds, then color, info, moreinfo and the cells.
func parseGetMove(text string) (checkerboard.Request, error) {
	var call checkerboard.Call
	var milliseconds string
	fields := []any{&milliseconds, &call.Color, &call.Info, &call.MoreInfo}
	for i := range call.Board {
		fields = append(fields, &call.Board[i])
	}
	_, err := fmt.Sscanln(text, fields...)
	if err == nil {
		call.MaxTime, err = wire.ParseTime("maxtime", milliseconds, time.Millisecond)
	}
	if err != nil {
		return checkerboard.Request{}, fmt.Errorf("getmove needs a time, three flags and 64 cells: %w", err)
	}
	return call.Request()
}

// limitsOf allows for the time already spent, which clearing a large table can make long.
func limitsOf(c checkerboard.Request, spent, overhead time.Duration) wire.Search {
	switch {
	case c.Clock != nil:
		return wire.Search{Clock: &wire.Clock{Remaining: c.Clock.Remaining - spent, Increment: c.Clock.Increment}}
	case c.IsInfinite():
		return wire.Search{}
	case c.ExactTime:
		return wire.Search{MoveTime: max(c.MaxTime-spent-min(overhead, c.MaxTime/2), wire.ShortestTime)}
	}
	// This clock is a fiction, and needs no margin: give back what the engine will take.
	return wire.Search{Clock: &wire.Clock{Remaining: c.MaxTime*averagedMoves + overhead, MovesToGo: averagedMoves}}
}

func mostTime(limits wire.Search) time.Duration {
	if limits.Clock != nil {
		return limits.Clock.Remaining
	}
	return cmp.Or(limits.MoveTime, checkerboard.NoTimeLimit)
}

// inferGame finds the history of a board for a GUI that sends none. The earlier
// game ends with the engine's last move, which the GUI may not have played.
func inferGame(earlier *board.Game, call checkerboard.Request) *board.Game {
	if !call.HistoryBroken {
		game := earlier.Clone()
		if extendTo(game, call.Position) || game.Undo() && extendTo(game, call.Position) {
			return game
		}
	}
	return board.NewGame(call.Position)
}

// extendTo reports whether the game ends in target, after one more move if need be.
func extendTo(game *board.Game, target board.Position) bool {
	from := game.Position()
	return from == target || slices.ContainsFunc(from.Moves(), func(m board.Move) bool {
		return from.Play(m) == target && game.Play(m) == nil
	})
}

// pluginTurn is the reporter of one getmove. It keeps what it is told until the library asks.
type pluginTurn struct {
	position board.Position
	overdue  time.Time
	status   atomic.Pointer[string]

	// These are read only once the search is done.
	result engine.Result
	err    error
}

func (t *pluginTurn) progress(lines []wire.Info) {
	t.status.Store(new(checkerboard.FormatStatus(lines)))
}
func (t *pluginTurn) answer(result engine.Result) { t.result = result }
func (t *pluginTurn) fail(err error)              { t.err = err }
func (t *pluginTurn) statusLine() string          { return *cmp.Or(t.status.Load(), new("searching")) }

package bridge

import (
	"cmp"
	"errors"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/wire"
	"github.com/kelso-checkers/kelso/internal/wire/checkerboard"
)

// plannedMoves is how many moves a clock is shared among, when it is for the whole game.
const plannedMoves = 20

// requestFor words a search as getmove takes it.
func requestFor(position board.Position, search wire.Search) (checkerboard.Request, error) {
	if search.Depth > 0 || search.Nodes > 0 || search.Mate > 0 || search.Ponder || search.Moves != nil {
		return checkerboard.Request{}, errors.New("a CheckerBoard engine takes no limit but time")
	}
	request := checkerboard.Request{Position: position, MaxTime: checkerboard.NoTimeLimit}
	if search.MoveTime > 0 {
		request.MaxTime = max(search.MoveTime, time.Millisecond)
	} else if search.Clock != nil {
		clock := *search.Clock
		clock.Remaining = max(clock.Remaining, 0)
		request.MaxTime = averageTime(clock)
		// A library would budget wrongly for a clock that cannot be passed as it is.
		if clock.MovesToGo == 0 && max(clock.Remaining, clock.Increment) <= checkerboard.LongestClock {
			request.Clock = &clock
		}
	}
	return request, nil
}

// averageTime is for an engine that is shown no clock, or ignores it. It may take
// thrice the average, and must still be in time.
func averageTime(clock wire.Clock) time.Duration {
	moves := time.Duration(cmp.Or(clock.MovesToGo, plannedMoves))
	return max(min(clock.Remaining/moves+clock.Increment*3/4, clock.Remaining/4), time.Millisecond)
}

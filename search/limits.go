package search

import (
	"cmp"
	"context"
	"time"

	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

// Limits ends a search at whichever of them comes first. Zero means no limit.
type Limits struct {
	// Depth is the last iteration, in plies.
	Depth int
	// Nodes is the number of positions to visit. The first iteration always finishes.
	Nodes uint64
	// Mate asks for a forced end within so many of the mover's moves. The search
	// ends at one, or when a search that prunes nothing has found none.
	Mate int
	// MoveTime is a fixed time for this move.
	MoveTime time.Duration
	// Clock lets the search budget its own time.
	Clock *Clock
}

// Clock is the mover's clock.
type Clock struct {
	// Remaining is the time that may be used. Take any safety margin off first.
	Remaining time.Duration
	// Increment is added after each move.
	Increment time.Duration
	// MovesToGo is the number of moves until more time is given, or 0 if never.
	MovesToGo int
}

func (c Clock) budget() (optimum, maximum time.Duration) {
	return tuning.Budget(c.Remaining, c.Increment, c.MovesToGo)
}

// timer decides when the time for a move is up.
type timer struct {
	timed, flexible  bool
	optimum, maximum time.Duration
	start            time.Time
	// ponderHit is not nil while the opponent's clock is running; ours starts at clockStart.
	ponderHit  <-chan struct{}
	clockStart time.Time
	// overdue is true if pondering had used up the move's time when it ended.
	overdue bool
}

func newTimer(limits Limits, start time.Time, ponderHit <-chan struct{}) *timer {
	t := &timer{start: start, clockStart: start, ponderHit: ponderHit}
	if limits.Clock != nil {
		t.timed, t.flexible = true, true
		t.optimum, t.maximum = limits.Clock.budget()
	}
	if limits.MoveTime != 0 && (!t.timed || limits.MoveTime < t.maximum) {
		t.timed, t.maximum = true, limits.MoveTime
	}
	return t
}

// running reports whether a time limit is in force now.
func (t *timer) running() bool {
	select {
	case <-t.ponderHit:
		t.ponderHit, t.clockStart = nil, time.Now()
		t.overdue = time.Since(t.start) >= t.maximum || t.flexible && time.Since(t.start) >= t.optimum
	default:
	}
	return t.timed && t.ponderHit == nil
}

// expired reports whether the search must stop, even within an iteration.
func (t *timer) expired() bool {
	return t.running() && (t.overdue || time.Since(t.clockStart) >= t.maximum)
}

// distanceContext bounds the time for finding distances in the tables. In the
// larger ones that may take several moves, so some of each is left to the search.
func (t *timer) distanceContext(parent context.Context, pieces int) (context.Context, context.CancelFunc) {
	if !t.running() {
		return context.WithCancel(parent)
	}
	allowed := t.maximum
	if pieces > smallPieces {
		allowed = min(cmp.Or(t.optimum, t.maximum), t.maximum) * 3 / 4
	}
	return context.WithDeadline(parent, t.clockStart.Add(allowed))
}

// enough reports whether to stop between iterations. Pondering counts as time
// spent. A best move that keeps changing, or a falling score, earns more.
func (t *timer) enough(stableIterations int, scoreDrop Score) bool {
	if !t.running() || !t.flexible {
		return false
	}
	percent := max(tuning.UnstablePercent-tuning.StabilityStep*stableIterations, tuning.StablePercent) + tuning.PercentPerDrop*int(min(max(scoreDrop, 0), tuning.MaxDrop))
	return time.Since(t.start) >= t.optimum/100*time.Duration(percent)
}

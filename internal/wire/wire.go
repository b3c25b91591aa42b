// Package wire is what the UCI, Hub and CheckerBoard codecs below it share. Each
// is written once, and serves Kelso both as the engine and as the host. A codec
// turns values into a protocol's form and back; it keeps no conversation, and
// knows the rules but not the engine.
package wire

import (
	"time"

	"github.com/kelso-checkers/kelso/board"
)

// Search is what a host asks of an engine. A zero field sets no limit.
type Search struct {
	Clock         *Clock // the mover's
	OpponentClock Clock  // only written
	MoveTime      time.Duration
	Nodes         uint64
	Depth         int
	Mate          int          // look for a forced win within this many of the mover's moves
	Moves         []board.Move // the only ones to choose from
	Infinite      bool         // hold the answer until told to stop
	Ponder        bool         // hold the answer, and the clock, until a ponder hit
}

// HasLimit reports whether any limit is set.
func (s Search) HasLimit() bool {
	return s.Clock != nil || s.MoveTime > 0 || s.Nodes > 0 || s.Depth > 0 || s.Mate > 0
}

// Clock is one side's clock. The increment is added after each move.
type Clock struct {
	Remaining, Increment time.Duration
	MovesToGo            int
}

// Info is what an engine says about one line of its search. A host reads the
// first three fields only.
type Info struct {
	Score Score
	Depth int
	Nodes uint64

	Moves                    []board.Move
	Rank, SelDepth, HashFull int
	TableHits                uint64
	Time                     time.Duration
	// Proven says in words what is proven of the position, if no score can: a draw, or half of one.
	Proven string
}

// NodesPerSecond returns the speed of the search.
func (i Info) NodesPerSecond() float64 {
	if i.Time <= 0 {
		return 0
	}
	return float64(i.Nodes) / i.Time.Seconds()
}

// Score is an engine's opinion of its own position.
type Score struct {
	Known bool
	// Mate makes Value count the mover's moves to the end, not hundredths of a
	// man. The mover wins if it is positive.
	Mate  bool
	Value int
	Bound Bound
}

// Bound tells a score from a limit on it, which an unfinished iteration gives.
type Bound int

// The bounds. Each is the other's negative, as for the other side.
const (
	AtMost Bound = iota - 1
	Exact
	AtLeast
)

package engine

import (
	"cmp"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/embedded"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

const (
	// trustedNodes is enough for a book move at any time limit.
	trustedNodes = 1_000_000
	// nodeTime is about what a node takes, so that a time can be weighed against the book's nodes.
	nodeTime = 250 * time.Nanosecond
)

// outweighsSearch reports whether a line of the embedded book rests on as many
// nodes as a search would have. The rare lines at its edge were searched
// briefly: they save time in a fast game, and would lose a slow one.
func outweighsSearch(position board.Position, line []board.Move, limits Limits) bool {
	nodes := uint64(trustedNodes)
	if share, timed := timeShare(limits); timed {
		nodes = min(nodes, uint64(max(share/nodeTime, 0)))
	}
	return embedded.Pages().NodesBehind(position, line) >= min(nodes, cmp.Or(limits.Nodes, nodes))
}

// timeShare returns about how long a move may take, if there is a limit in time.
func timeShare(limits Limits) (share time.Duration, timed bool) {
	if clock := limits.Clock; clock != nil {
		onClock, _ := tuning.Budget(clock.Remaining, clock.Increment, clock.MovesToGo)
		return min(cmp.Or(limits.MoveTime, onClock), onClock), true
	}
	return limits.MoveTime, limits.MoveTime > 0
}

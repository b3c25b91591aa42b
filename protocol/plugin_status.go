package protocol

import (
	"fmt"
	"strings"
	"sync"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// statusMoves is as much of a line as a status bar has room for.
const statusMoves = 12

// pluginTurn is the reporter of one getmove. It keeps what it is told until the library asks.
type pluginTurn struct {
	position board.Position

	mu     sync.Mutex
	status string

	// These are read only once the search is done.
	result engine.Result
	err    error
}

func (t *pluginTurn) answer(result engine.Result) { t.result = result }
func (t *pluginTurn) fail(err error)              { t.err = err }

func (t *pluginTurn) progress(result engine.Result) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.status = describeResult(result)
}

func (t *pluginTurn) statusLine() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.status
}

func describeResult(result engine.Result) string {
	switch {
	case len(result.Lines) == 0:
		return "no legal move"
	case result.Depth == 0:
		return fmt.Sprintf("book move %v, value %s", result.Best(), describeScore(result.Score()))
	case len(result.Lines) > 1:
		scores := make([]string, len(result.Lines))
		for i, l := range result.Lines {
			scores[i] = fmt.Sprintf("%v (%s)", l.Moves[0], describeScore(l.Score))
		}
		return fmt.Sprintf("depth %d: %s", result.Depth, strings.Join(scores, " "))
	}
	moves := result.Lines[0].Moves
	return fmt.Sprintf("value %s, depth %d/%d, %.1f s, %.0f kN/s, pv %s", describeScore(result.Score()),
		result.Depth, result.SelDepth, result.Elapsed.Seconds(), nodesPerSecond(result)/1000,
		formatMoves(moves[:min(len(moves), statusMoves)], board.Move.String))
}

func describeScore(score engine.Score) string {
	switch moves, forced := score.Mate(); {
	case !forced:
		return fmt.Sprintf("%+d", int(score))
	case score > 0:
		return fmt.Sprintf("win in %d", moves)
	default:
		return fmt.Sprintf("loss in %d", -moves)
	}
}

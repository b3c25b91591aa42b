// Package live streams the engine's analysis of one position, for games and studies alike.
package live

import (
	"context"
	"net/http"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

const (
	linesShown = 3
	plyBytes   = 64 // about what a ply of a game takes in memory
	// The first iterations come too fast to read, and would make the arrows flicker.
	firstReport = 100 * time.Millisecond
	// provablePieces is the most with which to spend nearly all on a proof.
	provablePieces = 12
	// longestTimes is the length of an analysis, in move times.
	longestTimes = 30
)

// Adviser calls use with an engine at full strength that reports so many lines, when
// its turn comes. Calls with the same key may share what the engine learns.
type Adviser func(r *http.Request, key string, lines int, span limit.Span, use func(context.Context, *engine.Engine) error) error

// update is a line of the stream: the record of "kelso analyze --json", and what it proves in words.
type update struct {
	finding.Record
	Verdict string `json:"verdict,omitempty"`
}

// Stream answers a request about the game or study with the ID in its path, by analysing the end of played.
func Stream(w http.ResponseWriter, r *http.Request, adviser Adviser, played *board.Game, moveTime time.Duration) error {
	limit.Keep(r, plyBytes*played.Plies())
	lines := reply.NewStream(w)
	return lines.Finish(adviser(r, r.PathValue("id"), linesShown, limit.Endless, func(ctx context.Context, e *engine.Engine) error {
		position := played.Position()
		show := func(result engine.Result) {
			lines.Send(update{finding.RecordOf(position, result), solve.BoundsOf(result).Text(position.Turn())})
		}
		result, err := e.Search(ctx, engine.Request{
			Game: played, Limits: engine.Limits{MoveTime: longestTimes * moveTime}, Analysis: true, Solve: position.Count() <= provablePieces,
			Report: func(result engine.Result) {
				if result.Elapsed >= firstReport {
					show(result)
				}
			},
		})
		if err == nil {
			show(result)
		}
		return err
	}))
}

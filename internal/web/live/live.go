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
	usualLines = 3
	mostLines  = 64 // the limit of the option MultiPV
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

// Analyst answers a site's requests for analysis.
type Analyst struct {
	Adviser  Adviser
	MoveTime time.Duration
	// Endless is nil unless the site allows a search without end.
	Endless *Endless
}

// update is a line of the stream: the record of "kelso analyze --json", and what it proves in words.
type update struct {
	finding.Record
	Verdict string `json:"verdict,omitempty"`
}

// Stream answers a request about the game or study with the ID in its path, by analysing
// the end of played. Its address may ask for "all" moves, and for an "endless" search.
func (a Analyst) Stream(w http.ResponseWriter, r *http.Request, played *board.Game) error {
	limit.Keep(r, plyBytes*played.Plies())
	query, stream, position := r.URL.Query(), reply.NewStream(w), played.Position()
	lines, adviser, limits := usualLines, a.Adviser, engine.Limits{MoveTime: longestTimes * a.MoveTime}
	if query.Has("all") {
		lines = mostLines
	}
	if query.Has("endless") {
		if a.Endless == nil {
			return reply.Errorf(http.StatusForbidden, "a search without end is only for kelso play: this site's engines are shared")
		}
		adviser, limits = a.Endless.lender(adviser), engine.Limits{}
	}
	show := func(result engine.Result) {
		stream.Send(update{finding.RecordOf(position, result), solve.BoundsOf(result).Text(position.Turn())})
	}
	return stream.Finish(adviser(r, r.PathValue("id"), lines, limit.Yielding, func(ctx context.Context, e *engine.Engine) error {
		result, err := e.Search(ctx, engine.Request{
			Game: played, Limits: limits, Analysis: true, Solve: position.Count() <= provablePieces,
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

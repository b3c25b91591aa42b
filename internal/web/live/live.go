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
	// provablePieces is the most with which a proof is worth the wait.
	provablePieces = 12
	// The time for a proof and for the deep search, in move times.
	proofTimes, deepTimes = 3, 30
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
		a := analyser{engine: e, played: played, moveTime: moveTime, lines: lines}
		return a.run(ctx)
	}))
}

// analyser gives a quick opinion, then tries for a proof, and then goes deep.
type analyser struct {
	engine   *engine.Engine
	played   *board.Game
	moveTime time.Duration
	lines    *reply.Stream
	shown    engine.Result
}

func (a *analyser) run(ctx context.Context) error {
	duration := deepTimes * a.moveTime
	if a.played.Position().Count() <= provablePieces {
		if err := a.search(ctx, a.moveTime/2); err != nil {
			return err
		}
		if a.shown.Proven != board.Unknown {
			duration = proofTimes * a.moveTime // only the other lines are left to learn
		} else if err := a.prove(ctx); err != nil || a.shown.Proven != board.Unknown {
			return err
		}
	}
	return a.search(ctx, duration)
}

func (a *analyser) search(ctx context.Context, duration time.Duration) error {
	showIfDeeper := func(result engine.Result) {
		if result.Depth >= a.shown.Depth || result.Proven != board.Unknown {
			a.show(result, solve.BoundsOf(a.shown))
		}
	}
	result, err := a.engine.Search(ctx, engine.Request{
		Game: a.played, Limits: engine.Limits{MoveTime: max(duration, 1)}, Analysis: true,
		Report: func(result engine.Result) {
			if result.Elapsed >= firstReport {
				showIfDeeper(result)
			}
		},
	})
	if err == nil {
		showIfDeeper(result)
	}
	return err
}

// prove shows a whole proof with its own lines, and half of one beside the estimate.
func (a *analyser) prove(ctx context.Context) error {
	result, err := a.engine.Search(ctx, engine.Request{Game: a.played, Limits: engine.Limits{MoveTime: proofTimes * a.moveTime}, Solve: true})
	if proven := solve.BoundsOf(result); proven.Exact() != board.Unknown {
		a.show(result, proven)
	} else if proven != (solve.Bounds{}) {
		a.show(a.shown, proven)
	}
	return err
}

// show sends a result, along with what another search has proven and this one may not see.
func (a *analyser) show(result engine.Result, proven solve.Bounds) {
	position := a.played.Position()
	proven = proven.And(solve.BoundsOf(result))
	result.Proven, result.AtLeast, result.AtMost = proven.Exact(), board.Value(proven.AtLeast), board.Value(proven.AtMost)
	a.shown = result
	a.lines.Send(update{finding.RecordOf(position, result), proven.Text(position.Turn())})
}

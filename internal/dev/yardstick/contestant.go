package yardstick

import (
	"context"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/search"
)

const hashMebibytes = 64

// Settings says how to search each case.
type Settings struct {
	// One of these is the limit, and the unit of the measure. Nodes are for each thread.
	Nodes uint64
	Time  time.Duration

	Threads int
	// Simulate runs the threads in lock step on one core.
	Simulate bool
	Solve    bool
	// Proof takes only a proof of the case's value as right.
	Proof bool
	// Pieces is the most for which to use the embedded tables.
	Pieces int
	// Patience ends a search that has been right for so many times as long as
	// it took, and for an eighth of the limit. Zero waits for the limit or a proof.
	Patience float64
}

// Answer is what a search says at one moment.
type Answer struct {
	Move    board.Move
	Score   search.Score
	Proven  solve.Bounds
	Nodes   uint64
	Elapsed time.Duration
}

// Contestant searches a position afresh, and gives each answer up to the last.
type Contestant func(ctx context.Context, position board.Position, answer func(Answer)) error

// ThisBuild returns a contestant that searches as the engine's analysis does.
func (s Settings) ThisBuild(tables *endgame.Tables) Contestant {
	scheduler := solve.New(solve.Divide(hashMebibytes<<20, s.Solve))
	scheduler.Simulate = s.Simulate
	return func(ctx context.Context, position board.Position, answer func(Answer)) error {
		report := func(r search.Result) { answer(Answer{r.Best(), r.Score(), solve.BoundsOf(r), r.Nodes, r.Elapsed}) }
		scheduler.Reset()
		report(scheduler.Search(ctx, search.Request{
			Game: board.NewGame(position), Limits: search.Limits{Nodes: s.Nodes * uint64(s.Threads), MoveTime: s.Time},
			Threads: s.Threads, Tables: tables, Analysis: true, Solve: s.Solve, Report: report,
		}))
		return nil
	}
}

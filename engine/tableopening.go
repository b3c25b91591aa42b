package engine

import (
	"context"
	"time"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/search"
)

// tableOpening is a driver's work on another program's tables. That may take a
// minute, and a GUI would take an engine that is silent for so long to be dead.
type tableOpening struct {
	done      chan struct{}
	meanwhile *endgame.Tables
}

func beginOpening(tables *endgame.Tables, pieces int) *tableOpening {
	o := &tableOpening{make(chan struct{}), endgame.Open(endgame.Config{MaxPieces: pieces})}
	go func() {
		tables.MaxPieces()
		close(o.done)
	}()
	return o
}

// await reports whether the tables are open. A move in a game waits for at most
// half of its time, and is charged for that. Any other search waits until ctx ends.
func (o *tableOpening) await(ctx context.Context, job *search.Request) bool {
	if share, timed := timeShare(job.Limits); timed && !job.Analysis && !job.Solve {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, share/2)
		defer cancel()
		defer charge(&job.Limits, time.Now())
	}
	select {
	case <-o.done:
	case <-ctx.Done():
	}
	return o.isDone()
}

func (o *tableOpening) isDone() bool {
	select {
	case <-o.done:
		return true
	default:
		return false
	}
}

// charge takes the time since start off the limits.
func charge(limits *Limits, start time.Time) {
	spent := time.Since(start)
	if *limits = shortenClock(*limits, spent); limits.MoveTime > 0 {
		limits.MoveTime = max(limits.MoveTime-spent, 1)
	}
}

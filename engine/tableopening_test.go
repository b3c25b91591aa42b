package engine

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kelso-checkers/kelso/search"
)

func TestOnlyAMoveInAGameDoesNotWaitForTheDriver(t *testing.T) {
	const opening = time.Minute
	for name, test := range map[string]struct {
		job          search.Request
		stopAfter    time.Duration
		waited, left time.Duration
	}{
		"a quick move":      {search.Request{Limits: Limits{MoveTime: time.Second}}, time.Hour, time.Second / 2, time.Second / 2},
		"a slow move":       {search.Request{Limits: Limits{MoveTime: 5 * time.Minute}}, time.Hour, opening, 4 * time.Minute},
		"analysis":          {search.Request{Limits: Limits{MoveTime: time.Second}, Analysis: true}, time.Hour, opening, time.Second},
		"a limit of nodes":  {search.Request{Limits: Limits{Nodes: 1}}, time.Hour, opening, 0},
		"analysis, stopped": {search.Request{Analysis: true}, time.Second, time.Second, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			o, start := &tableOpening{done: make(chan struct{})}, time.Now()
			defer time.AfterFunc(opening, func() { close(o.done) }).Stop()
			ctx, cancel := context.WithTimeout(t.Context(), test.stopAfter)
			defer cancel()
			open := o.await(ctx, &test.job)
			if waited := time.Since(start); waited != test.waited || open != (waited == opening) || test.job.Limits.MoveTime != test.left {
				t.Errorf("%s: got %v after %v, with %v left", name, open, waited, test.job.Limits.MoveTime)
			}
		})
	}
}

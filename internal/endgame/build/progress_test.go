package build

import (
	"context"
	"errors"
	"io"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

func TestProgressGoesOnAfterAPause(t *testing.T) {
	var last Progress
	ctx, pause := context.WithCancel(t.Context())
	defer pause()
	job := Job{Where: folder(t.TempDir()), Scope: index.NewScope(3, false), Threads: 1}
	job.OnProgress = func(p Progress) {
		if p.Done <= last.Done {
			t.Errorf("progress went from %v to %v", last.Done, p.Done)
		}
		if last = p; p.Done > 0.5 {
			pause()
		}
	}
	if err := job.Run(ctx, io.Discard, io.Discard); !errors.Is(err, context.Canceled) || last.Left <= 0 {
		t.Fatalf("the build ended with %v at %+v", err, last)
	}
	if cost := Estimate(job.Where, job.Scope); !cost.Begun || cost.Time <= 0 || cost.Time >= fullPlan(job.Where, job.Scope).work() {
		t.Errorf("the rest is to cost %+v", cost)
	}
	must(0, job.Run(t.Context(), io.Discard, io.Discard))
	if last != (Progress{Done: 1}) {
		t.Errorf("the build ended at %+v", last)
	}
}

func TestTimeLeftFollowsThePace(t *testing.T) {
	const work = 25 * time.Minute
	if got := (status{generated: time.Millisecond}).timeLeft(work, time.Second); got > work*11/10 {
		t.Errorf("a slow first second makes it %v", got)
	}
	// Resumed work took no time, and says nothing of a machine that is half as fast.
	if got := (status{resumed: 5 * time.Minute, generated: 10 * time.Minute}).timeLeft(work, 20*time.Minute); (got - 20*time.Minute).Abs() > time.Minute {
		t.Errorf("%v are left, want about 20 minutes", got)
	}
}

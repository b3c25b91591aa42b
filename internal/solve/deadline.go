package solve

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/search"
)

// deadline is the hard limit of time, as any thread may read it. The leader
// has a finer clock of its own, but may be waiting for its turn or for a core.
type deadline struct {
	start     time.Time
	allowed   time.Duration
	ponderHit <-chan struct{}
	// pondered is the time from start to the hit, once that has been seen.
	pondered atomic.Int64
}

const unlimited = time.Duration(math.MaxInt64)

func newDeadline(job search.Request) *deadline {
	d := &deadline{start: time.Now(), allowed: unlimited, ponderHit: job.PonderHit}
	if c := job.Limits.Clock; c != nil {
		_, d.allowed = tuning.Budget(c.Remaining, c.Increment, c.MovesToGo)
	}
	if job.Limits.MoveTime > 0 {
		d.allowed = min(d.allowed, job.Limits.MoveTime)
	}
	return d
}

func (d *deadline) passed() bool {
	if d.allowed == unlimited {
		return false
	}
	elapsed := time.Since(d.start)
	if d.ponderHit != nil {
		select {
		case <-d.ponderHit:
			d.pondered.CompareAndSwap(0, int64(elapsed))
		default:
			return false
		}
	}
	return elapsed-time.Duration(d.pondered.Load()) >= d.allowed
}

package search

import (
	"runtime"
	"time"
)

// cooperative is true where a running goroutine is never preempted. All run on
// one thread there, so nothing can cancel a search that does not give way.
const cooperative = runtime.GOARCH == "wasm"

// yieldInterval spaces the pauses, each of which a browser may stretch to 4 ms.
const yieldInterval = 40 * time.Millisecond

// yield lets other goroutines run, and now and then the host's event loop, which
// gets its turn only when all of them sleep.
func (w *worker) yield() {
	if w.job.ctx.Done() == nil && w.job.PonderHit == nil {
		return
	}
	runtime.Gosched()
	if time.Since(w.job.start)-w.job.yielded >= yieldInterval {
		time.Sleep(time.Millisecond)
		w.job.yielded = time.Since(w.job.start)
	}
}

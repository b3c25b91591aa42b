package team

import (
	"runtime"
	"time"
)

// Cooperative is true where a running goroutine is never preempted. All run on
// one thread there, so nothing can cancel work that does not give way.
const Cooperative = runtime.GOARCH == "wasm"

// YieldInterval spaces the pauses, each of which a browser may stretch to 4 ms.
const YieldInterval = 40 * time.Millisecond

// Yielder gives way during long work. The zero value is ready for use.
type Yielder struct{ paused time.Time }

// Yield lets other goroutines run, and now and then the host's event loop, which
// gets its turn only when all of them sleep. It does nothing unless [Cooperative].
func (y *Yielder) Yield() {
	if !Cooperative {
		return
	}
	runtime.Gosched()
	if y.paused.IsZero() {
		y.paused = time.Now()
	} else if time.Since(y.paused) >= YieldInterval {
		time.Sleep(time.Millisecond)
		y.paused = time.Now()
	}
}

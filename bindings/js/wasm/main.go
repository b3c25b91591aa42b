//go:build js && ondemand

// Wasm is the program in the npm package: a session of the query protocol,
// whose requests and answers pass through the worker that runs it.
package main

import (
	"context"
	"strings"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/query"
	"github.com/kelso-checkers/kelso/internal/system/host"
)

// pauseInterval is how long a run of short searches may keep new requests unheard.
const pauseInterval = 40 * time.Millisecond

func main() {
	paused := time.Now()
	send := func(answer []byte, moreSoon bool) {
		host.Call("send", string(answer))
		// JavaScript's event loop gets a turn only when every goroutine sleeps.
		if moreSoon && time.Since(paused) >= pauseInterval {
			time.Sleep(time.Millisecond)
			paused = time.Now()
		}
	}
	session := query.NewSession(context.Background(), []query.Searcher{{Engine: engine.New()}}, send)
	for {
		for request := range strings.SplitSeq(host.Await("receive").String(), "\n") {
			session.Submit([]byte(request))
		}
	}
}

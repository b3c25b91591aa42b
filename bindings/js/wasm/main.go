//go:build js && ondemand

// Wasm is the program in the npm package: a session of the query protocol,
// whose requests and answers pass through the worker that runs it.
package main

import (
	"context"
	"math"
	"strings"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/core/team"
	"github.com/kelso-checkers/kelso/internal/query"
	"github.com/kelso-checkers/kelso/internal/system/host"
)

func main() {
	var yielder team.Yielder
	send := func(answer []byte, moreSoon bool) {
		host.Call("send", string(answer))
		if moreSoon {
			yielder.Yield() // or a run of short searches would keep new requests unheard
		}
	}
	// The page cannot be made to wait, so a limit on room would save no memory, and would hold up its cancels.
	session := query.NewSession(context.Background(), []query.Searcher{{Engine: engine.New()}}, math.MaxInt64, send)
	for {
		for request := range strings.SplitSeq(host.Await("receive").String(), "\n") {
			session.Submit([]byte(request))
		}
	}
}

//go:build js && ondemand

// Wasm is the program in the npm package: a session of the query protocol,
// whose requests and answers pass through the worker that runs it.
package main

import (
	"context"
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
	session := query.NewSession(context.Background(), []query.Searcher{{Engine: engine.New()}}, send)
	for {
		for request := range strings.SplitSeq(host.Await("receive").String(), "\n") {
			session.Submit([]byte(request))
		}
	}
}

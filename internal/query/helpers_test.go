package query

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"testing"

	"github.com/kelso-checkers/kelso/engine"
)

type answer struct {
	ID                         any
	Error, FEN, Turn, BestMove string
	Result                     string
	Legal                      []string
	Ending                     *struct{ Winner, Reason, Text string }
	Interrupted                bool
	Nodes                      int
	Lines                      []struct{ Move string }
}

func newSearcher(t *testing.T) Searcher {
	e := engine.New()
	t.Cleanup(e.Close)
	if err := e.SetOption("EndgamePath", ""); err != nil {
		t.Fatal(err)
	}
	return Searcher{Engine: e, MaxHashBytes: 1 << 20}
}

// client is the other end of a pipe.
type client struct {
	t        *testing.T
	requests io.WriteCloser
	answers  *bufio.Scanner
	stop     context.CancelFunc
}

// connect serves a pipe with one searcher.
func connect(t *testing.T, pipe Pipe) client {
	pipe.Searchers = []Searcher{newSearcher(t)}
	in, requests := io.Pipe()
	answers, out := io.Pipe()
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		out.CloseWithError(pipe.Serve(ctx, in, out))
	}()
	t.Cleanup(func() {
		answers.Close()
		requests.Close()
		<-done
	})
	return client{t, requests, bufio.NewScanner(answers), stop}
}

// send returns once the line has been read, which may be before it is taken.
func (c client) send(line string) { _, _ = io.WriteString(c.requests, line+"\n") }

func (c client) receive() (a answer) {
	c.t.Helper()
	if !c.answers.Scan() {
		c.t.Fatalf("the answers ended: %v", c.answers.Err())
	}
	if err := json.Unmarshal(c.answers.Bytes(), &a); err != nil {
		c.t.Fatalf("%s: %v", c.answers.Text(), err)
	}
	return a
}

func (c client) ask(line string) answer {
	c.t.Helper()
	go c.send(line)
	return c.receive()
}

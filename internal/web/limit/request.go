package limit

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/reply"
)

// The limits on what requests hold in memory. Those for one client stay well
// below the one for all, whatever the scale, since they share the same memory.
const (
	maxHeld = 160 << 20 // bodies and unsent answers, of all clients
	// A client's uploads take turns beyond this much, so it holds at most one more file.
	uploadsAtOnce = 8 << 20
	// A client with this much of its answers unread gets no more, and at half as much again its streams are cut.
	maxUnread = 32 << 20
	// small is a body or an answer that is never refused or held back for memory, as those of play are.
	small = 16 << 10
)

// Turns is how many [Cost.Slow] requests are worked on at once, one for each client.
const Turns = 4

// request is the answer and the body of an admitted request. It counts their bytes
// and, for slow work, holds a turn, but never while it waits for the client or an engine.
type request struct {
	http.ResponseWriter
	body   io.ReadCloser
	ctx    context.Context
	all    *Clients
	client *Client
	slow   bool

	endTurn   func() // nil while it has none
	received  int64
	kept      int64
	overdrawn bool // it is the upload that may go beyond uploadsAtOnce
	answering bool
}

// Serve passes a request to next within a client's limits, or returns why not.
func (c *Clients) Serve(client *Client, cost Cost, next http.Handler, w http.ResponseWriter, r *http.Request) error {
	done, err := client.admit(cost)
	if err != nil {
		return err
	}
	defer done()
	admitted := &request{ResponseWriter: w, body: r.Body, ctx: r.Context(), all: c, client: client, slow: cost.Slow}
	defer admitted.finish()
	if err := admitted.takeTurn(); err != nil {
		return err
	}
	if err := admitted.checkMemory(); err != nil {
		return err
	}
	inner := *r // the server must still find its own body in r
	inner.Body = admitted
	next.ServeHTTP(admitted, &inner)
	r.Pattern = inner.Pattern
	return nil
}

// Aside calls wait while a request that [Clients.Serve] passed on lets others have its turn.
func Aside(r *http.Request, wait func() error) error {
	admitted, ok := r.Body.(*request)
	if !ok || admitted.endTurn == nil {
		return wait()
	}
	admitted.giveWay()
	if err := wait(); err != nil {
		return err
	}
	return admitted.takeTurn()
}

// Keep counts memory that such a request holds until it ends, as if it were an unread answer.
func Keep(r *http.Request, bytes int) {
	if admitted, ok := r.Body.(*request); ok {
		admitted.kept += int64(bytes)
		admitted.hold(unread, int64(bytes))
	}
}

func (r *request) takeTurn() (err error) {
	if !r.slow || r.endTurn != nil {
		return nil
	}
	ctx, cancel := context.WithTimeoutCause(r.ctx, reply.Patience, busyf("other requests kept this one waiting for %v", reply.Patience))
	defer cancel()
	r.endTurn, err = r.all.turns.Acquire(ctx, r.client, nil)
	return err
}

func (r *request) giveWay() {
	if r.endTurn != nil {
		r.endTurn()
		r.endTurn = nil
	}
}

// checkMemory comes before the work, so that a refused request has changed nothing.
func (r *request) checkMemory() error {
	switch {
	case !r.slow:
		return nil
	case r.client != nil && r.client.unread.Load() >= maxUnread:
		return exceededf("the limit is %d MiB of answers that are under way or not yet read", maxUnread>>20)
	case r.all.held.Load() >= maxHeld:
		return busyf("it holds its limit of %d MiB of uploads and answers", maxHeld>>20)
	}
	return nil
}

// Read counts a body as it arrives, so that one which only claims to be large costs nothing.
func (r *request) Read(p []byte) (int, error) {
	r.giveWay()
	if r.received > small {
		if err := r.awaitRoom(); err != nil {
			return 0, err
		}
	}
	n, err := r.body.Read(p)
	r.received += int64(n)
	r.hold(uploaded, int64(n))
	if err == io.EOF {
		if err := r.takeTurn(); err != nil {
			return n, err
		}
		if err := r.checkMemory(); err != nil {
			return n, err
		}
	}
	return n, err
}

// awaitRoom always lets one upload of a client go on, or several could each wait for the others' room.
func (r *request) awaitRoom() error {
	if r.client != nil && !r.overdrawn && r.client.uploaded.Load() > uploadsAtOnce {
		select {
		case r.client.overdraft <- struct{}{}:
			r.overdrawn = true
		case <-r.ctx.Done():
			return r.ctx.Err()
		case <-time.After(reply.Patience / 2):
			return exceededf("the limit is %d MiB of uploads under way, and one file more", uploadsAtOnce>>20)
		}
	}
	return r.checkMemory()
}

func (r *request) Close() error { return r.body.Close() }

// Write keeps to the client's pace, and counts p until the client has taken it.
func (r *request) Write(p []byte) (int, error) {
	r.hold(unread, int64(len(p)))
	defer r.hold(unread, -int64(len(p)))
	r.giveWay()
	if r.client != nil {
		if r.answering && len(p) > small && r.client.unread.Load() > maxUnread*3/2 {
			// A write that really fails ends the connection, and with it the work.
			_ = http.NewResponseController(r.ResponseWriter).SetWriteDeadline(time.Unix(1, 0))
		} else {
			_ = r.client.traffic.WaitN(r.ctx, min(len(p), r.client.traffic.Burst())) // a server that stops still says so
		}
	}
	r.answering = true
	return r.ResponseWriter.Write(p)
}

// Unwrap serves [http.ResponseController].
func (r *request) Unwrap() http.ResponseWriter { return r.ResponseWriter }

func uploaded(c *Client) *atomic.Int64 { return &c.uploaded }
func unread(c *Client) *atomic.Int64   { return &c.unread }

func (r *request) hold(kind func(*Client) *atomic.Int64, bytes int64) {
	if r.all.held.Add(bytes); r.client != nil {
		kind(r.client).Add(bytes)
	}
}

func (r *request) finish() {
	r.giveWay()
	r.hold(unread, -r.kept)
	if r.hold(uploaded, -r.received); r.overdrawn {
		<-r.client.overdraft
	}
}

func exceededf(format string, args ...any) error {
	return reply.WithStatus(http.StatusTooManyRequests, fmt.Errorf("%w: %s", ErrExceeded, fmt.Sprintf(format, args...)))
}

func busyf(format string, args ...any) error {
	return reply.Errorf(http.StatusServiceUnavailable, "the server is busy: "+format+"; try again soon", args...)
}

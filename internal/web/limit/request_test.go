package limit

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/reply"
)

// start makes a slow request from the client with that number, and returns where its refusal or nil will come.
func start(ctx context.Context, c *Clients, client byte, w http.ResponseWriter, body io.Reader, route reply.Route) <-chan error {
	done := make(chan error, 1)
	go func() {
		var refusal error
		handler := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { refusal = route(w, r) })
		r := httptest.NewRequestWithContext(ctx, "POST", "/", body)
		if err := c.Serve(c.Of(netip.AddrFrom4([4]byte{192, 0, 2, client})), Cost{Slow: true}, handler, w, r); err != nil {
			refusal = err
		}
		done <- refusal
	}()
	synctest.Wait()
	return done
}

func wantDone(t *testing.T, done <-chan error, refusal string) {
	t.Helper()
	select {
	case err := <-done:
		if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
			t.Errorf("error %v, want %q", err, refusal)
		}
	default:
		t.Error("the request still waits")
	}
}

// unwilling is a client that reads nothing until it leaves, or its deadline is past.
type unwilling struct {
	http.ResponseWriter
	left <-chan struct{}
	cut  bool
}

func (u *unwilling) SetWriteDeadline(time.Time) error {
	u.cut = true
	return nil
}

func (u *unwilling) Write(p []byte) (int, error) {
	if len(p) <= small {
		return len(p), nil
	}
	if !u.cut {
		<-u.left
	}
	return 0, io.ErrClosedPipe
}

func answerWith(parts ...[]byte) reply.Route {
	return func(w http.ResponseWriter, _ *http.Request) (err error) {
		for _, part := range parts {
			_, err = w.Write(part)
		}
		return err
	}
}

func readBody(w http.ResponseWriter, r *http.Request) error {
	_, err := reply.ReadBody(w, r, 32<<20)
	return err
}

func TestUnreadAnswersAreLimitedForEachClientAndInAll(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, answer := New(1), answerWith(make([]byte, 2<<20))
		ctx, leave := context.WithCancel(t.Context())
		for client := range byte(maxHeld / maxUnread) {
			wantDone(t, start(ctx, c, client, httptest.NewRecorder(), nil, answerWith(nil)), "")
			var last <-chan error
			for range 45 {
				last = start(ctx, c, client, &unwilling{left: ctx.Done()}, nil, answer)
			}
			wantDone(t, last, "32 MiB of answers")
		}
		if held := c.held.Load(); held != maxHeld {
			t.Errorf("%d bytes are held", held)
		}
		wantDone(t, start(ctx, c, 99, httptest.NewRecorder(), nil, answer), "its limit of 160 MiB")
		leave()
		synctest.Wait()
		wantDone(t, start(t.Context(), c, 0, httptest.NewRecorder(), nil, answer), "")
	})
}

func TestStreamsThatAreNotReadAreCut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, line := New(1), make([]byte, 1<<20)
		for range 100 {
			start(t.Context(), c, 1, &unwilling{left: t.Context().Done()}, nil, func(w http.ResponseWriter, _ *http.Request) error {
				_, _ = w.Write([]byte("{}"))
				time.Sleep(time.Second)
				_, err := w.Write(line)
				return err
			})
		}
		time.Sleep(2 * time.Second)
		if held := c.held.Load(); held == 0 || held > maxUnread*3/2 {
			t.Errorf("%d bytes are held", held)
		}
	})
}

func TestAnswersKeepToAPace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, answer, began := New(1), answerWith(make([]byte, trafficPerSecond)), time.Now()
		for range trafficBurst/trafficPerSecond + 10 {
			<-start(t.Context(), c, 1, &unwilling{cut: true}, nil, answer)
		}
		if took := time.Since(began).Round(time.Second); took != 10*time.Second {
			t.Errorf("it took %v", took)
		}
	})
}

func TestIdleUploadsHoldUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, file := New(1), make([]byte, 1<<20)
		for range 6 {
			idle, sender := io.Pipe()
			defer sender.Close()
			start(t.Context(), c, 1, httptest.NewRecorder(), io.MultiReader(bytes.NewReader(file), idle), readBody)
		}
		for _, client := range []byte{1, 2} {
			wantDone(t, start(t.Context(), c, client, httptest.NewRecorder(), bytes.NewReader(file), readBody), "")
		}
	})
}

func TestAClassUploadsInTurn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, file := New(1), make([]byte, 2<<20)
		var uploads []<-chan error
		for range 30 {
			uploads = append(uploads, start(t.Context(), c, 1, httptest.NewRecorder(), bytes.NewReader(file), func(w http.ResponseWriter, r *http.Request) error {
				err := readBody(w, r)
				if held := c.held.Load(); held > uploadsAtOnce+3*int64(len(file)) {
					t.Errorf("%d bytes are held", held)
				}
				return Aside(r, func() error { time.Sleep(100 * time.Millisecond); return err })
			}))
		}
		time.Sleep(time.Minute)
		for _, done := range uploads {
			wantDone(t, done, "")
		}
	})
}

func TestSlowWorkTakesTurnsAndIsDroppedWithItsClient(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(1)
		var begun atomic.Int32
		ctx, hangUp := context.WithCancel(t.Context())
		for range 60 {
			start(ctx, c, 1, httptest.NewRecorder(), nil, func(http.ResponseWriter, *http.Request) error {
				begun.Add(1)
				time.Sleep(time.Second)
				return nil
			})
		}
		wantDone(t, start(t.Context(), c, 2, httptest.NewRecorder(), nil, answerWith(nil)), "")
		hangUp()
		if time.Sleep(time.Hour); begun.Load() != 1 {
			t.Errorf("%d requests were worked on", begun.Load())
		}
	})
}

func TestWhatARequestKeepsWhileItWaitsCounts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := New(1)
		var last <-chan error
		for range 5 {
			last = start(t.Context(), c, 1, httptest.NewRecorder(), nil, func(_ http.ResponseWriter, r *http.Request) error {
				Keep(r, maxUnread/4)
				return Aside(r, func() error { time.Sleep(time.Second); return nil })
			})
		}
		wantDone(t, last, "32 MiB of answers")
		if time.Sleep(time.Minute); c.held.Load() != 0 {
			t.Errorf("%d bytes are still held", c.held.Load())
		}
	})
}

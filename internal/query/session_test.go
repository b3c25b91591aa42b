package query

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

func endless(id string) string {
	return fmt.Sprintf(`{"id":%q,"op":"analyze","time_ms":3600000}`, id)
}

func (c client) receiveInterrupted(id string) {
	c.t.Helper()
	if got := c.receive(); got.ID != id || !got.Interrupted || !slices.Contains(got.Legal, got.BestMove) {
		c.t.Fatalf("got %+v, want a move for %q, interrupted", got, id)
	}
}

func TestALongSearchHoldsUpNeitherRulesNorCancels(t *testing.T) {
	c := connect(t, Pipe{})
	c.send(endless("running"))
	c.send(endless("waiting"))
	c.send(`{"id":"nobody","op":"cancel"}`)
	if got := c.ask(`{"id":"rules","op":"position"}`); got.ID != "rules" {
		t.Errorf("got %+v", got)
	}
	for _, id := range []string{"waiting", "running"} {
		c.send(fmt.Sprintf(`{"id":%q,"op":"cancel"}`, id))
		c.receiveInterrupted(id)
	}
	c.requests.Close()
	if c.answers.Scan() {
		t.Errorf("a second answer: %s", c.answers.Text())
	}
}

func TestACancelledSearchLeavesItsRoomAtOnce(t *testing.T) {
	c := connect(t, Pipe{})
	c.send(endless("running"))
	for range 2 * pipeRoom / MaxRequestBytes {
		c.send(endless("large") + strings.Repeat(" ", MaxRequestBytes-100))
		c.send(`{"id":"large","op":"cancel"}`)
		c.receiveInterrupted("large")
	}
	c.send(`{"id":"running","op":"cancel"}`)
	c.receiveInterrupted("running")
}

func TestTheEndOfTheInputFinishesTheSearches(t *testing.T) {
	var out strings.Builder
	pipe := Pipe{Searchers: []Searcher{newSearcher(t), newSearcher(t)}}
	requests := strings.TrimSpace(strings.Repeat(`{"op":"analyze","nodes":500}`+"\n", 50))
	if err := pipe.Serve(t.Context(), strings.NewReader(requests), &out); err != nil {
		t.Fatal(err)
	}
	if strings.Count(out.String(), `"bestmove"`) != 50 || strings.Contains(out.String(), "interrupted") {
		t.Errorf("got %s", &out)
	}
}

func TestASessionThatIsStoppedAnswersWithWhatItHas(t *testing.T) {
	for _, atEnd := range []bool{false, true} {
		c := connect(t, Pipe{CancelAtEnd: atEnd})
		c.send(endless("first"))
		c.send(endless("second"))
		c.ask(`{"op":"position"}`)
		if atEnd {
			c.requests.Close()
		} else {
			c.stop()
		}
		c.receiveInterrupted("first")
		c.receiveInterrupted("second")
	}
}

func TestAFailedWriteEndsTheSession(t *testing.T) {
	answers, out := io.Pipe()
	answers.Close()
	requests := strings.NewReader(endless("a") + "\n" + `{"op":"position"}`)
	if err := (Pipe{Searchers: []Searcher{newSearcher(t)}}).Serve(t.Context(), requests, out); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestAFloodIsTakenNoFasterThanItIsAnswered(t *testing.T) {
	const request = `{"op":"move","fen":"W:W:B22"}`
	for padding, most := range map[int]int64{0: 4096, MaxRequestBytes - len(request): 4} {
		searchers, text := []Searcher{newSearcher(t)}, []byte(request+strings.Repeat(" ", padding))
		synctest.Test(t, func(t *testing.T) {
			var taken, answered atomic.Int64
			gate := make(chan struct{})
			session := NewSession(t.Context(), searchers, pipeRoom, func([]byte, bool) {
				<-gate
				answered.Add(1)
			})
			go func() {
				defer session.Close()
				for range 2 * most {
					session.Submit(text)
					taken.Add(1)
				}
			}()
			synctest.Wait()
			if taken.Load() != most {
				t.Errorf("%d requests of %d bytes were taken before any answer, want %d", taken.Load(), len(text), most)
			}
			close(gate)
			synctest.Wait()
			if answered.Load() != 2*most || len(session.open) > 0 {
				t.Errorf("%d were answered, and %d are still held", answered.Load(), len(session.open))
			}
		})
	}
}

package club

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web/limit"
)

// address is an allowance that never runs out.
type address string

func (address) Check() error        { return nil }
func (address) Spend(time.Duration) {}

// occupy has a client ask for advisers so many times, each for that long unless it is told to stop.
func occupy(t *testing.T, club *Club, client Client, count int, span limit.Span, length time.Duration) <-chan error {
	done := make(chan error, count)
	for range count {
		go func() {
			done <- club.Advise(t.Context(), client, "", 1, span, func(ctx context.Context, _ *engine.Engine) error {
				select {
				case <-ctx.Done():
				case <-time.After(length):
				}
				return nil
			})
		}()
	}
	synctest.Wait()
	return done
}

func TestNoClientKeepsAnotherFromAHint(t *testing.T) {
	greedy, other, modest := Client{Allowance: address("greedy")}, Client{Allowance: address("other")}, Client{Allowance: address("modest")}
	for _, c := range []struct {
		name    string
		holders []Client
		span    limit.Span
		asker   Client
		wait    time.Duration
	}{
		{"one client's analyses", []Client{greedy}, limit.Yielding, modest, 0},
		{"one client's hints", []Client{greedy}, limit.Brief, modest, 0},
		{"two clients' reviews", []Client{greedy, other}, limit.Long, modest, 0},
		{"two clients' analyses", []Client{greedy, other}, limit.Yielding, modest, time.Second},
		{"analyses at the same address", []Client{greedy}, limit.Yielding, greedy, time.Second},
		{"analyses with no limits", []Client{{}}, limit.Yielding, Client{}, time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			club := newClub(t, time.Second)
			for _, holder := range c.holders {
				occupy(t, club, holder, 20, c.span, time.Hour)
			}
			began := time.Now()
			must(t, <-occupy(t, club, c.asker, 1, limit.Brief, 0))
			if waited := time.Since(began); waited > c.wait {
				t.Errorf("beside %s a hint waited %v", c.name, waited)
			}
		})
	}
}

func TestAClassIsQueuedAndNotRefused(t *testing.T) {
	for span, length := range map[limit.Span]time.Duration{limit.Brief: 3 * time.Second, limit.Long: 7 * time.Second, limit.Yielding: 30 * time.Second} {
		synctest.Test(t, func(t *testing.T) {
			done := occupy(t, newClub(t, time.Second), Client{Allowance: address("school")}, 30, span, length)
			for range 30 {
				must(t, <-done)
			}
		})
	}
}

func TestAnalysisGoesOnWhileNoOneWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		must(t, <-occupy(t, newClub(t, time.Second), Client{}, 1, limit.Yielding, time.Minute))
		if lasted := time.Since(began); lasted != time.Minute {
			t.Errorf("it lasted %v", lasted)
		}
	})
}

func TestAdvisersAreBoundedAndHoldUpNoBot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		club := newClub(t, time.Second)
		occupy(t, club, Client{}, usualEngines, limit.Brief, time.Hour)
		g := startIn(t, club, Setup{Color: "white", Level: 1})
		_, err := g.Hint(t.Context(), Command{Version: awaitPerson(t, g).Version})
		wantErrorIs(t, err, ErrBusy)
	})
}

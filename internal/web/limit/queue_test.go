package limit

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// served returns the order in which jobs of a second each get a place. A job's
// owner is its first letter, and one that ends in "~" runs until it is asked to yield.
func served(t *testing.T, q *Queue[byte], jobs string) string {
	order, names := make(chan string, 100), strings.Fields(jobs)
	for _, name := range names {
		go func() {
			ctx, yield := context.WithCancel(t.Context())
			defer yield()
			var asked func()
			if strings.HasSuffix(name, "~") {
				asked = yield
			}
			release, err := q.Acquire(t.Context(), name[0], asked)
			if err != nil {
				return
			}
			defer release()
			order <- name
			if time.Sleep(time.Second); asked != nil {
				<-ctx.Done()
			}
		}()
		time.Sleep(time.Millisecond)
	}
	time.Sleep(time.Minute)
	var got []string
	for len(order) > 0 {
		got = append(got, <-order)
	}
	return strings.Join(got, " ")
}

func TestPlacesAreSharedFairly(t *testing.T) {
	for _, c := range []struct {
		name       string
		size, each int
		jobs, want string
	}{
		{"clients take turns", 1, 1, "a1 a2 a3 a4 b1 b2 c1", "a1 a2 b1 c1 a3 b2 a4"},
		{"a place is left for a newcomer", 3, 2, "a1 a2 a3 b1", "a1 a2 b1 a3"},
		{"whoever holds least is next", 2, 2, "a1 a2 a3 b1", "a1 a2 b1 a3"},
		{"endless work makes way", 2, 2, "a1~ a2~ b1 a3", "a1~ a2~ b1 a3"},
		{"and waits behind brief work", 1, 1, "a1 a2~ a3~ a4", "a1 a4 a2~ a3~"},
	} {
		synctest.Test(t, func(t *testing.T) {
			if got := served(t, NewQueue[byte](c.size, c.each), c.jobs); got != c.want {
				t.Errorf("%s: got %s, want %s", c.name, got, c.want)
			}
		})
	}
}

func TestAGreedyClientPreemptsOnlyItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewQueue[string](4, 3)
		var asked []string
		for _, owner := range []string{"modest", "greedy", "greedy", "greedy"} {
			_, _ = q.Acquire(t.Context(), owner, func() { asked = append(asked, owner) })
		}
		ctx, leave := context.WithTimeout(t.Context(), time.Second)
		defer leave()
		if _, err := q.Acquire(ctx, "greedy", nil); err == nil || !slices.Equal(asked, []string{"greedy"}) || len(q.waiting) > 0 {
			t.Errorf("error %v; %v were asked to yield, and %d still wait", err, asked, len(q.waiting))
		}
	})
}

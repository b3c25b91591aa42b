package limit

import (
	"context"
	"slices"
	"sync"
)

// Queue shares a few places among clients. A free place goes to the client that
// holds the fewest, and to such clients in turn, however many requests each has waiting.
type Queue[Owner comparable] struct {
	size, each int

	mu      sync.Mutex
	holders []*place[Owner] // the oldest first
	held    map[Owner]int
	waiting []*place[Owner]
}

type place[Owner comparable] struct {
	owner   Owner
	granted chan struct{}
	yield   func()
	asked   bool // to yield
}

// NewQueue returns a queue of size places, of which a client may hold each.
// The zero Owner stands for clients without limits, and may hold them all.
func NewQueue[Owner comparable](size, each int) *Queue[Owner] {
	return &Queue[Owner]{size: size, each: each, held: map[Owner]int{}}
}

// Acquire waits for a place until ctx ends. Work that can stop early gives yield, which
// is called when the place is wanted, and must not block. Such work waits behind its owner's other work.
func (q *Queue[Owner]) Acquire(ctx context.Context, owner Owner, yield func()) (release func(), err error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	p := &place[Owner]{owner: owner, granted: make(chan struct{}), yield: yield}
	q.change(func() {
		at := slices.IndexFunc(q.waiting, func(w *place[Owner]) bool { return yield == nil && w.yield != nil && w.owner == owner })
		if at < 0 {
			at = len(q.waiting)
		}
		q.waiting = slices.Insert(q.waiting, at, p)
	})
	release = func() { q.change(func() { q.remove(p) }) }
	select {
	case <-p.granted:
		return release, nil
	case <-ctx.Done():
		release()
		return nil, context.Cause(ctx)
	}
}

// Rivals counts what waits, as an owner sees it: each of its own requests, and each other client once.
func (q *Queue[Owner]) Rivals(owner Owner) (count int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	seen := map[Owner]bool{}
	for _, w := range q.waiting {
		if w.owner == owner || !seen[w.owner] {
			count++
		}
		seen[w.owner] = true
	}
	return count
}

func (q *Queue[Owner]) change(edit func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	edit()
	for len(q.holders) < q.size {
		next := q.next()
		if next == nil {
			break
		}
		q.grant(next)
	}
	q.preempt()
}

func (q *Queue[Owner]) remove(p *place[Owner]) {
	if i := slices.Index(q.holders, p); i >= 0 {
		q.holders = slices.Delete(q.holders, i, i+1)
		if q.held[p.owner]--; q.held[p.owner] == 0 {
			delete(q.held, p.owner)
		}
	} else if i := slices.Index(q.waiting, p); i >= 0 {
		q.waiting = slices.Delete(q.waiting, i, i+1)
	}
}

func (q *Queue[Owner]) mayHoldMore(owner Owner) bool {
	var unlimited Owner
	return owner == unlimited || q.held[owner] < q.each
}

func (q *Queue[Owner]) next() (next *place[Owner]) {
	for _, w := range q.waiting {
		if q.mayHoldMore(w.owner) && (next == nil || q.held[w.owner] < q.held[next.owner]) {
			next = w
		}
	}
	return next
}

// grant also sends the owner's other requests to the back.
func (q *Queue[Owner]) grant(next *place[Owner]) {
	var others, own []*place[Owner]
	for _, w := range q.waiting {
		if w.owner != next.owner {
			others = append(others, w)
		} else if w != next {
			own = append(own, w)
		}
	}
	q.waiting, q.holders = append(others, own...), append(q.holders, next)
	q.held[next.owner]++
	close(next.granted)
}

// preempt asks one holder at a time to make way, for its owner's own work or for a client that holds less.
func (q *Queue[Owner]) preempt() {
	var chosen *place[Owner]
	for _, h := range q.holders {
		if h.asked {
			return
		}
		wants := func(w *place[Owner]) bool { return w.owner == h.owner || q.held[w.owner] < q.held[h.owner] }
		if h.yield != nil && (chosen == nil || q.held[h.owner] > q.held[chosen.owner]) && slices.ContainsFunc(q.waiting, wants) {
			chosen = h
		}
	}
	if chosen != nil {
		chosen.asked = true
		chosen.yield()
	}
}

// Span says how long some work keeps an engine.
type Span int

// The spans.
const (
	Brief    Span = iota // a few move times: a hint, or a move in a problem
	Long                 // more, and of no use unless it is finished: a review
	Yielding             // of use whenever it stops, so it makes way for other work: live analysis
)

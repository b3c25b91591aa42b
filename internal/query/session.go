package query

import (
	"container/list"
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/kelso-checkers/kelso/engine"
)

// leastWeight is what a short request is taken to hold, in bytes.
const leastWeight = 1 << 10

// Session works on many requests at once. One goroutine submits them.
type Session struct {
	ctx     context.Context
	send    func(answer []byte, moreSoon bool)
	room    *semaphore.Weighted
	workers sync.WaitGroup
	// spare answers a search that is cancelled before its turn, as every other may be busy for long.
	spare Searcher

	mu      sync.Mutex
	changed sync.Cond
	queue   list.List                // of *search; not a channel, which a cancelled one could not leave
	open    map[any]map[*search]bool // the searches not yet answered, by id
	closed  bool
}

type search struct {
	Request
	ctx    context.Context
	cancel context.CancelFunc
	weight int64
	place  *list.Element // in the queue; nil once it has begun
}

// NewSession starts a worker for each searcher, and has room for so many bytes
// of unanswered requests. When ctx ends, every search answers with what it has.
// send is called from several goroutines; moreSoon tells it that searches are
// waiting, so that answers are worth gathering.
func NewSession(ctx context.Context, searchers []Searcher, room int64, send func(answer []byte, moreSoon bool)) *Session {
	s := &Session{
		ctx: ctx, send: send, room: semaphore.NewWeighted(room),
		spare: Searcher{Engine: engine.New()}, open: map[any]map[*search]bool{},
	}
	s.changed.L = &s.mu
	_ = s.spare.Engine.SetOption("EndgamePath", "") // only a missing folder is refused
	for _, searcher := range searchers {
		s.workers.Go(func() {
			for next := s.awaitNext(); next != nil; next = s.awaitNext() {
				s.answer(&searcher, next)
			}
		})
	}
	return s
}

// Submit takes one request. It waits while the session is full.
func (s *Session) Submit(text []byte) {
	request, err := Parse(text)
	switch {
	case err != nil:
		s.send(request.Refusal(err), false)
	case request.Op == Position:
		s.send(request.Rules(), false)
	case request.Op == Cancel:
		for _, waiting := range s.cancel(request.id) {
			s.answer(&s.spare, waiting)
		}
	default:
		s.enqueue(&search{Request: request, weight: int64(max(len(text), leastWeight))})
	}
}

// Close waits until every search has been answered. Submit must not be called after it.
func (s *Session) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.changed.Broadcast()
	s.workers.Wait()
	s.spare.Engine.Close()
}

func (s *Session) enqueue(next *search) {
	// No context is needed: when the session's ends, the workers soon make room.
	_ = s.room.Acquire(context.Background(), next.weight)
	next.ctx, next.cancel = context.WithCancel(s.ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open[next.id] == nil {
		s.open[next.id] = map[*search]bool{}
	}
	s.open[next.id][next] = true
	next.place = s.queue.PushBack(next)
	s.changed.Signal()
}

// awaitNext returns nil once the session is closed and none is left.
func (s *Session) awaitNext() *search {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.queue.Len() == 0 {
		if s.closed {
			return nil
		}
		s.changed.Wait()
	}
	next, _ := s.queue.Remove(s.queue.Front()).(*search)
	next.place = nil
	return next
}

// cancel returns those that had not begun, for the caller to answer. An unknown
// id is no error, as its answer may be on its way.
func (s *Session) cancel(id any) (waiting []*search) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for named := range s.open[id] {
		if named.cancel(); named.place != nil {
			s.queue.Remove(named.place)
			named.place = nil
			waiting = append(waiting, named)
		}
	}
	return waiting
}

func (s *Session) answer(searcher *Searcher, next *search) {
	defer s.room.Release(next.weight)
	request := next.Request
	if next.ctx.Err() != nil {
		request.Limits, request.solve = engine.Limits{Nodes: 1}, false // no large table is cleared for nothing
	}
	answer, err := searcher.Answer(next.ctx, request)
	if err != nil {
		answer = request.Refusal(err)
	}
	next.cancel()
	s.mu.Lock()
	if delete(s.open[next.id], next); len(s.open[next.id]) == 0 {
		delete(s.open, next.id)
	}
	moreSoon := s.queue.Len() > 0
	s.mu.Unlock()
	s.send(answer, moreSoon)
}

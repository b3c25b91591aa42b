package query

import (
	"context"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/kelso-checkers/kelso/engine"
)

// A session holds so many searches, and so many bytes of their requests. Beyond
// that it takes no more input, which keeps memory flat under any flood.
const (
	mostSearches = 4096
	mostBytes    = 4 * MaxRequestBytes
)

// Session works on many requests at once. One goroutine submits them.
type Session struct {
	ctx     context.Context
	send    func(answer []byte, moreSoon bool)
	queue   chan *search
	room    *semaphore.Weighted // in bytes
	workers sync.WaitGroup
	// spare answers a search that is cancelled before its turn, as every other may be busy for long.
	spare Searcher

	mu   sync.Mutex
	open map[*search]bool // the searches not yet answered, and whether each has begun
}

type search struct {
	Request
	ctx    context.Context
	cancel context.CancelFunc
	weight int64
}

// NewSession starts a worker for each searcher. When ctx ends, every search
// answers with what it has. send is called from several goroutines; moreSoon
// tells it that searches are waiting, so that answers are worth gathering.
func NewSession(ctx context.Context, searchers []Searcher, send func(answer []byte, moreSoon bool)) *Session {
	s := &Session{
		ctx: ctx, send: send, queue: make(chan *search, mostSearches), room: semaphore.NewWeighted(mostBytes),
		spare: Searcher{Engine: engine.New()}, open: map[*search]bool{},
	}
	_ = s.spare.Engine.SetOption("EndgamePath", "") // only a missing folder is refused
	for _, searcher := range searchers {
		s.workers.Go(func() { s.work(&searcher) })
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
		s.cancel(request.id)
	default:
		s.enqueue(&search{Request: request, weight: int64(max(len(text), mostBytes/mostSearches))})
	}
}

// Close waits until every search has been answered. Submit must not be called after it.
func (s *Session) Close() {
	close(s.queue)
	s.workers.Wait()
	s.spare.Engine.Close()
}

func (s *Session) enqueue(next *search) {
	// No context is needed: when the session's ends, the workers soon make room.
	_ = s.room.Acquire(context.Background(), next.weight)
	next.ctx, next.cancel = context.WithCancel(s.ctx)
	s.mu.Lock()
	s.open[next] = false
	s.mu.Unlock()
	s.queue <- next
}

func (s *Session) work(searcher *Searcher) {
	for next := range s.queue {
		if s.begin(next) {
			s.answer(searcher, next)
		}
		s.room.Release(next.weight)
	}
}

// begin reports whether the caller is the first to take a search up.
func (s *Session) begin(next *search) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	begun, open := s.open[next]
	if open {
		s.open[next] = true
	}
	return open && !begun
}

func (s *Session) answer(searcher *Searcher, next *search) {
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
	delete(s.open, next)
	s.mu.Unlock()
	s.send(answer, len(s.queue) > 0)
}

// cancel says nothing of an unknown id, whose answer may be on its way.
func (s *Session) cancel(id any) {
	var named []*search
	s.mu.Lock()
	for open := range s.open {
		if open.id == id {
			named = append(named, open)
		}
	}
	s.mu.Unlock()
	for _, next := range named {
		next.cancel()
		if s.begin(next) {
			s.answer(&s.spare, next)
		}
	}
}

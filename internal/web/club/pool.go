package club

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web/limit"
)

// task says what an engine is wanted for.
type task struct {
	game  string
	level int
	lines int
	payer Allowance
}

// worker is an engine, and the task that its memory and options are fit for.
type worker struct {
	*engine.Engine
	task       task
	generation int64  // of the pool, when the engine was made
	release    func() // its place in the pool
}

// pool lends a bounded number of engines, and makes them only as needed.
type pool struct {
	newEngine  func() (*engine.Engine, error)
	size       int
	loans      *limit.Queue[Allowance]
	longWork   *limit.Queue[Allowance] // admits to loans the work that cannot make way
	closing    sync.Once
	generation atomic.Int64 // an engine of an earlier one is replaced before it is lent

	mu   sync.Mutex
	idle []*worker
}

// newPool returns a pool that keeps a quarter of its engines from any one client, and from long work.
func newPool(size int, newEngine func() (*engine.Engine, error)) *pool {
	most := size - size/4
	return &pool{
		newEngine: newEngine,
		size:      size,
		loans:     limit.NewQueue[Allowance](size, most),
		longWork:  limit.NewQueue[Allowance](most, (size+1)/2),
	}
}

// withSmallHash suits the levels below full strength, which search with a table of their own.
func withSmallHash(newEngine func() (*engine.Engine, error)) func() (*engine.Engine, error) {
	return func() (*engine.Engine, error) {
		e, err := newEngine()
		if err != nil {
			return nil, err
		}
		return e, e.SetOption("Hash", "1")
	}
}

// borrow waits until an engine is free or ctx ends. Give the engine back after use.
// Work that can stop early gives yield, as for [limit.Queue.Acquire].
func (p *pool) borrow(ctx context.Context, wanted task, yield func()) (*worker, error) {
	release, err := p.loans.Acquire(ctx, wanted.payer, yield)
	if err != nil {
		return nil, err
	}
	w := p.take(wanted)
	w.release = release
	if err := p.prepare(w, wanted); err != nil {
		p.giveBack(w)
		return nil, err
	}
	return w, nil
}

// share shortens a search while others wait for an engine, so that the whole queue takes about as long as one would.
func (p *pool) share(w *worker, full time.Duration) time.Duration {
	return max(full*time.Duration(p.size)/time.Duration(p.size+p.loans.Rivals(w.task.payer)), 1)
}

// take prefers the engine that last did the same task, for what it has learned.
func (p *pool) take(wanted task) *worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return &worker{}
	}
	i := max(slices.IndexFunc(p.idle, func(w *worker) bool { return w.task == wanted }), 0)
	w := p.idle[i]
	p.idle = slices.Delete(p.idle, i, i+1)
	return w
}

func (p *pool) giveBack(w *worker) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if w.Engine != nil {
		p.idle = append(p.idle, w)
	}
	w.release()
}

// close waits for every loan, and lends no more.
func (p *pool) close() {
	p.closing.Do(func() {
		for range p.size {
			_, _ = p.loans.Acquire(context.Background(), nil, nil) // only its context could make it fail
		}
		for _, w := range p.idle {
			w.Close()
		}
	})
}

func (p *pool) prepare(w *worker, wanted task) (err error) {
	generation := p.generation.Load()
	if w.Engine != nil && w.generation != generation {
		w.Close()
		w.Engine = nil
	}
	if w.Engine == nil {
		w.generation = generation
		if w.Engine, err = p.newEngine(); err != nil {
			return err
		}
	}
	if w.task.game != wanted.game {
		w.NewGame() // what it learned there is no use here, and its errors should differ
	}
	w.task = wanted
	return errors.Join(
		w.SetOption("Level", strconv.Itoa(wanted.level)),
		w.SetOption("MultiPV", strconv.Itoa(wanted.lines)),
	)
}

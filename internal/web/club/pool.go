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
)

// task says what an engine is wanted for.
type task struct {
	game  string
	level int
	lines int
}

// worker is an engine, and the task that its memory and options are fit for.
type worker struct {
	*engine.Engine
	task task
}

// pool lends a bounded number of engines, and makes them only as needed.
type pool struct {
	newEngine func() (*engine.Engine, error)
	loans     chan struct{}
	queued    atomic.Int64
	closing   sync.Once

	mu   sync.Mutex
	idle []*worker
}

func newPool(size int, newEngine func() (*engine.Engine, error)) *pool {
	return &pool{newEngine: newEngine, loans: make(chan struct{}, size)}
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
func (p *pool) borrow(ctx context.Context, wanted task) (*worker, error) {
	if err := p.queue(ctx); err != nil {
		return nil, err
	}
	w := p.take(wanted)
	if err := p.prepare(w, wanted); err != nil {
		p.giveBack(w)
		return nil, err
	}
	return w, nil
}

func (p *pool) queue(ctx context.Context) error {
	p.queued.Add(1)
	defer p.queued.Add(-1)
	select {
	case p.loans <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// share shortens a search while others wait for an engine, so that the whole queue takes about as long as one would.
func (p *pool) share(full time.Duration) time.Duration {
	engines := time.Duration(cap(p.loans))
	return max(full*engines/(engines+time.Duration(p.queued.Load())), 1)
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
	<-p.loans
}

// close waits for every loan, and lends no more.
func (p *pool) close() {
	p.closing.Do(func() {
		for range cap(p.loans) {
			p.loans <- struct{}{}
		}
		for _, w := range p.idle {
			w.Close()
		}
	})
}

func (p *pool) prepare(w *worker, wanted task) (err error) {
	if w.Engine == nil {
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

package protocol

import (
	"context"

	"github.com/kelso-checkers/kelso/engine"
)

// task is a search or a count that runs while the session reads on.
type task struct {
	cancel    context.CancelFunc
	done      chan struct{} // closed once the answer is written
	limited   bool          // it ends by itself, once it is not pondering
	pondering chan struct{} // closed by a ponder hit, and nil from then on
}

func finishedTask() *task {
	t := &task{cancel: func() {}, done: make(chan struct{})}
	close(t.done)
	return t
}

func (t *task) running() bool {
	select {
	case <-t.done:
		return false
	default:
		return true
	}
}

// stop ends the task, and returns once it has answered.
func (t *task) stop() {
	t.cancel()
	<-t.done
}

// settle waits for a limited task and stops an unlimited one.
func (t *task) settle() {
	if !t.limited || t.pondering != nil {
		t.cancel()
	}
	<-t.done
}

func (t *task) ponderHit() {
	if t.pondering != nil {
		close(t.pondering)
		t.pondering = nil
	}
}

// start makes t the session's task, and runs work for it.
func (s *session) start(t *task, work func(context.Context)) {
	ctx, cancel := context.WithCancel(s.ctx)
	t.cancel, t.done = cancel, make(chan struct{})
	s.task = t
	go func() {
		defer close(t.done)
		defer cancel()
		work(ctx)
	}()
}

// order is a search as a dialect asks for it.
type order struct {
	request  engine.Request // without the game, which is the session's
	infinite bool           // hold the answer until stop
	ponder   bool           // hold the answer, and the clock, until stop or a ponder hit
}

// reporter words what a search finds. It is called on the search's goroutine.
type reporter interface {
	progress(engine.Result)
	// answer ends the search. The result is empty if there is no move to give.
	answer(engine.Result)
	fail(error)
}

// search starts a search of the session's game, which gets exactly one answer.
func (s *session) search(o order, r reporter) {
	t := &task{limited: !o.infinite && o.request.Limits != engine.Limits{}}
	request := o.request
	request.Game = s.game
	if o.ponder {
		t.pondering = make(chan struct{})
		request.PonderHit = t.pondering
	}
	s.start(t, func(ctx context.Context) {
		result, err := s.searchAndReport(ctx, request, r)
		switch {
		case err != nil:
			r.fail(err)
		case o.infinite:
			<-ctx.Done()
		case o.ponder:
			select {
			case <-request.PonderHit:
			case <-ctx.Done():
			}
		}
		r.answer(result)
	})
}

// searchAndReport makes sure that the last progress shown is the final result.
func (s *session) searchAndReport(ctx context.Context, request engine.Request, r reporter) (engine.Result, error) {
	var shown engine.Result
	request.Report = func(result engine.Result) {
		shown = result
		r.progress(result)
	}
	result, err := s.engine.Search(ctx, request)
	if err != nil {
		return engine.Result{}, err
	}
	if len(shown.Lines) == 0 || shown.Nodes != result.Nodes || shown.Best() != result.Best() || shown.Score() != result.Score() {
		r.progress(result)
	}
	return result, nil
}

func nodesPerSecond(result engine.Result) float64 {
	if result.Elapsed <= 0 {
		return 0
	}
	return float64(result.Nodes) / result.Elapsed.Seconds()
}

package protocol

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/internal/wire"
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

// reporter words what a search finds. It is called on the search's goroutine.
type reporter interface {
	// progress is given the best line first. With no legal move, that has only a score.
	progress([]wire.Info)
	// answer ends the search. The result is empty if there is no move to give.
	answer(engine.Result)
	fail(error)
}

// search starts a search of the session's game, which gets exactly one answer.
// The request holds what the order has no words for.
func (s *session) search(order wire.Search, request engine.Request, r reporter) {
	t := &task{limited: !order.Infinite && order.HasLimit()}
	request.Game, request.Moves = s.game, order.Moves
	request.Analysis = request.Analysis || order.Infinite
	request.Limits = engine.Limits{Depth: order.Depth, Nodes: order.Nodes, Mate: order.Mate}
	if !order.Infinite {
		request.Limits.MoveTime, request.Limits.Clock = order.MoveTime, (*engine.Clock)(order.Clock)
	}
	if order.Ponder {
		t.pondering = make(chan struct{})
		request.PonderHit = t.pondering
	}
	s.start(t, func(ctx context.Context) {
		result, err := s.searchAndReport(ctx, request, r)
		switch {
		case err != nil:
			r.fail(err)
		case order.Infinite:
			<-ctx.Done()
		case order.Ponder:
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
	mover := request.Game.Position().Turn()
	request.Report = func(result engine.Result) {
		shown = result
		r.progress(linesOf(result, mover))
	}
	result, err := s.engine.Search(ctx, request)
	if err != nil {
		return engine.Result{}, err
	}
	if len(shown.Lines) == 0 || shown.Nodes != result.Nodes || shown.Best() != result.Best() || shown.Score() != result.Score() ||
		solve.BoundsOf(shown) != solve.BoundsOf(result) {
		r.progress(linesOf(result, mover))
	}
	return result, nil
}

func linesOf(result engine.Result, mover board.Color) []wire.Info {
	if len(result.Lines) == 0 {
		return []wire.Info{{Score: scoreOf(result.Score())}}
	}
	lines := make([]wire.Info, len(result.Lines))
	for i, l := range result.Lines {
		lines[i] = wire.Info{
			Score: scoreOf(l.Score), Depth: l.Depth, Moves: l.Moves, Rank: i + 1, Nodes: result.Nodes,
			SelDepth: result.SelDepth, HashFull: result.HashFull, TableHits: result.TableHits, Time: result.Elapsed,
		}
	}
	if bounds := solve.BoundsOf(result); bounds.Low() == board.Draw || bounds.High() == board.Draw {
		lines[0].Proven = bounds.Text(mover)
	}
	return lines
}

func scoreOf(score engine.Score) wire.Score {
	if moves, forced := score.Mate(); forced {
		return wire.Score{Known: true, Mate: true, Value: moves}
	}
	return wire.Score{Known: true, Value: int(score)}
}

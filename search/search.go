// Package search finds the best move: iterative deepening of a principal
// variation search, whose nodes one or more workers divide among them.
//
// It prints nothing and knows no protocol. With one thread and a depth or node
// limit, a new or reset [Searcher] gives the same result on every machine.
package search

import (
	"context"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/tt"
)

// Request describes one search. Only Game is required.
type Request struct {
	// Game gives the position, and the history that the draw rules need.
	Game   *board.Game
	Limits Limits
	// Moves restricts the search to these first moves. It is ignored if none of them is legal.
	Moves []board.Move
	// Lines is the number of best moves to score exactly. Zero means one.
	Lines int
	// Threads is the number of workers. Zero means one.
	Threads int
	// Tables are the endgame tables to probe, or nil for none. Reset the Searcher after changing them.
	Tables *endgame.Tables
	// PonderHit, if not nil, holds the time limits back until it is closed.
	PonderHit <-chan struct{}
	// Analysis uses the time given even when the move to play is already certain.
	Analysis bool
	// Solve suits composed problems: the sacrifices of whichever side is ahead are
	// searched more fully, and the search ends as soon as the result is proven.
	Solve bool
	// Noise weakens play: each position is misjudged by up to this score. The
	// errors depend on Seed. Reset the Searcher after changing either.
	Noise int
	Seed  uint64
	// Report, if not nil, receives the result of each finished iteration, on
	// the goroutine that called Search.
	Report func(Result)
}

// Searcher runs one search at a time, and remembers what helps the next.
type Searcher struct {
	table   *tt.Table
	tuning  tuning.Set
	workers []*worker
}

// New returns a Searcher that owns the given table.
func New(table *tt.Table) *Searcher { return &Searcher{table: table, tuning: tuning.Default()} }

// Tune replaces the search's constants. It is for Kelso's own tuner, and no
// other program can make a set of them.
func (s *Searcher) Tune(set tuning.Set) { s.tuning = set }

// Reset forgets all earlier searches, as for a new game.
func (s *Searcher) Reset() {
	s.table.Clear()
	for _, w := range s.workers {
		w.history = history{}
	}
}

// job is what the workers of one search share.
type job struct {
	Request
	ctx         context.Context
	start       time.Time
	yielded     time.Duration // when a cooperative search last paused
	workers     []*worker
	stop        atomic.Bool
	tuning      *tuning.Set
	historySalt uint64
	// allMoves is false when Request.Moves left a legal move out.
	allMoves bool
}

// Search returns when a limit is reached or ctx ends, and sooner when deeper
// search can change nothing. However short the time, the result holds a legal
// move and a score if the position has a legal move.
func (s *Searcher) Search(ctx context.Context, request Request) Result {
	j := &job{Request: request, ctx: ctx, start: time.Now(), tuning: &s.tuning, historySalt: historySalt(request.Game)}
	if !j.Game.Position().HasMove() {
		return Result{Proven: board.Loss, Claim: board.Loss}
	}
	threads := max(j.Threads, 1)
	if cooperative {
		threads = 1
	}
	for len(s.workers) < threads {
		s.workers = append(s.workers, newWorker(s.table))
	}
	j.workers = s.workers[:threads]
	s.table.Age()

	leader := j.workers[0]
	leader.prepare(j, newTimer(j.Limits, j.start, j.PonderHit))
	leader.listRootMoves()
	leader.rankByTables()
	if j.Limits.Mate > 0 {
		leader.tablePieces = 0 // the tables end a line at a win, and would hide its mate
	}

	// There is one search, the leader's. Helpers take parts of it: see [split].
	var helpers errgroup.Group
	for _, w := range j.workers[1:] {
		w.prepare(j, nil)
		w.tablePieces = leader.tablePieces
	}
	for _, w := range j.workers[1:] {
		helpers.Go(func() error {
			w.serve()
			return nil
		})
	}
	leader.deepen()
	j.stop.Store(true)
	_ = helpers.Wait() // helpers cannot fail
	return leader.result()
}

// Evaluate returns the static score of a position, without any search.
func Evaluate(p board.Position) Score { return Score(eval.New().Evaluate(p)) }

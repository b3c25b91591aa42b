// Package search finds the best move, by iterative deepening of a principal
// variation search.
//
// It prints nothing and knows no protocol. With one thread and a depth or node
// limit, a new or reset [Searcher] gives the same result on every machine.
package search

import (
	"context"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/core/team"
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
	// Solve suits composed problems: the mover's sacrifices are searched more
	// fully, and the search ends as soon as the result is proven.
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
	worker  *worker // made by the first search
	helpers []*Searcher
}

// New returns a Searcher that owns the given table.
func New(table *tt.Table) *Searcher { return &Searcher{table: table, tuning: tuning.Default()} }

// Tune replaces the search's constants. It is for Kelso's own tuner, and no
// other program can make a set of them.
func (s *Searcher) Tune(set tuning.Set) { s.tuning = set }

// Reset forgets all earlier searches, as for a new game.
func (s *Searcher) Reset() {
	s.table.Clear()
	s.Forget()
}

// Forget is Reset but for the table, which other Searchers may share.
func (s *Searcher) Forget() {
	if s.worker != nil {
		s.worker.history = history{}
	}
	for _, helper := range s.helpers {
		helper.Forget()
	}
}

// job is one search.
type job struct {
	Request
	role        team.Role
	ctx         context.Context
	start       time.Time
	yielder     team.Yielder
	tuning      *tuning.Set
	historySalt uint64
	// allMoves is false when Request.Moves left a legal move out.
	allMoves bool
}

// Search returns when a limit is reached or ctx ends, and sooner when deeper
// search can change nothing. However short the time, the result holds a legal
// move and a score if the position has a legal move.
func (s *Searcher) Search(ctx context.Context, request Request) Result {
	s.table.Age()
	var role team.Role
	if request.Solve {
		role = team.Role{Solver: 1, Attacker: request.Game.Position().Turn()}
	}
	if request.Threads > 1 && !team.Cooperative {
		return s.searchTogether(ctx, request, role)
	}
	return s.SearchAs(ctx, request, role)
}

// SearchAs is Search on one thread, as one of several that share the table. It
// is for Kelso's own scheduler, and no other program can make a role.
func (s *Searcher) SearchAs(ctx context.Context, request Request, role team.Role) Result {
	if !request.Game.Position().HasMove() {
		return Result{Proven: board.Loss, Claim: board.Loss}
	}
	if s.worker == nil {
		s.worker = newWorker(s.table)
	}
	w := s.worker
	w.prepare(&job{Request: request, role: role, ctx: ctx, start: time.Now(), tuning: &s.tuning, historySalt: historySalt(request.Game)})
	w.listRootMoves()
	w.rankByTables()
	if request.Limits.Mate > 0 {
		w.deepenForMate()
	} else {
		w.deepen()
	}
	if w.pause(); role.Aside {
		return Result{}
	}
	return w.result()
}

// Evaluate returns the static score of a position, without any search.
func Evaluate(p board.Position) Score { return Score(eval.New().Evaluate(p)) }

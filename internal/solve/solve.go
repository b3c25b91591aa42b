// Package solve settles a position. It holds what is proven of one, and shares
// nodes and threads among the ordinary search, the solvers and the prover.
//
// The ordinary search leads: it keeps the clock and gives the answer. Once it
// has run long, the other parts take turns with it. Their proofs correct its
// answer, and their mere estimates only show it where to look.
// docs/internals/long-searches.md has the whole picture.
package solve

import (
	"context"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/solve/prove"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

// Memory is the bytes for the table that all parts share, and for the prover's fortress.
type Memory struct{ Table, Fortress int }

// Divide shares out the memory of the Hash option. A short search has all of it
// for its table, so a long one takes a little more unless it is all for a proof.
func Divide(hash int, solving bool) Memory {
	const mostBeyondHash = 32 << 20
	if solving {
		return Memory{Table: hash - hash/8*3, Fortress: hash / 8 * 3}
	}
	return Memory{Table: hash, Fortress: min(hash/4, mostBeyondHash)}
}

// Scheduler runs one search at a time, and remembers what helps the next.
type Scheduler struct {
	// Simulate runs all threads in lock step on the calling one. A search with a
	// limit of nodes then repeats exactly, and its time is its nodes for each thread.
	Simulate bool

	memory    Memory
	table     *tt.Table
	tables    *endgame.Tables
	searchers map[seat]*search.Searcher
	provers   map[seat]*prove.Prover
	// experienced is true once the table may hold records of the solvers and the prover.
	experienced bool
}

// New returns a scheduler. It takes the fortress's memory when it first needs it.
func New(memory Memory) *Scheduler {
	return &Scheduler{memory: memory, table: tt.New(memory.Table), searchers: map[seat]*search.Searcher{}, provers: map[seat]*prove.Prover{}}
}

// Reset forgets all earlier searches.
func (s *Scheduler) Reset() {
	s.table.Clear()
	for _, searcher := range s.searchers {
		searcher.Forget()
	}
	s.experienced = false
}

// Search is [search.Searcher.Search] with all the parts. Reset the scheduler after changing job.Tables.
func (s *Scheduler) Search(ctx context.Context, job search.Request) search.Result {
	if job.Tables != s.tables {
		s.tables = job.Tables
		clear(s.provers)
	}
	if !job.Game.Position().HasMove() {
		return s.searcher(seat{}).Search(ctx, job)
	}
	s.table.Age()
	return newEffort(s, job).run(ctx)
}

func (s *Scheduler) searcher(at seat) *search.Searcher {
	if s.searchers[at] == nil {
		s.searchers[at] = search.New(s.table)
	}
	return s.searchers[at]
}

func (s *Scheduler) prover(at seat) *prove.Prover {
	if s.provers[at] == nil {
		fortress := 0
		if at == (seat{proveDraws, 0}) {
			fortress = s.memory.Fortress
		}
		s.provers[at] = prove.New(s.table, at.copy, fortress, s.tables)
	}
	return s.provers[at]
}

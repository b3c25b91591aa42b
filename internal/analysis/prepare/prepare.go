// Package prepare grows one side's repertoire in a book's file, and writes it
// out as a tree: one sound move at each of its turns, and every plausible reply.
//
// The file holds only searches and their minimax values, as any book does. The
// side, the games and the size of the tree are ways of reading it, so they may
// change from run to run. docs/internals/preparation.md has the method.
package prepare

import (
	"context"
	"math"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/book/build"
)

// MaxSize is the most plies in a tree: as many as the study board takes.
const MaxSize = 5000

// A round adds a small share of the positions, so that its choices rest on fresh values.
const roundShare, smallestRound = 32, 8

// Job is a repertoire to prepare.
type Job struct {
	// Opening leads to the position where the tree begins.
	Opening *board.Game
	Side    board.Color
	Book    *build.Draft
	// Games is what people have played. It may be empty.
	Games *Games
	// Engines has one for each thread, and Nodes is the effort for each position.
	Engines analysis.Engines
	Nodes   uint32
	// Positions is the size at which growth stops, as [Job.Size] counts it.
	Positions int
	// Time, if not zero, stops it too.
	Time time.Duration
	// Progress and Saved are as in [build.Config].
	Progress, Saved func(searched int)
}

// Grow searches the positions that the repertoire most needs, until a limit is
// reached, none is left, or ctx ends.
func (j *Job) Grow(ctx context.Context) (searched int, err error) {
	if j.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, j.Time)
		defer cancel()
	}
	work := build.Work{Next: j.nextRound, Progress: j.Progress, Saved: j.Saved}
	for _, e := range j.Engines {
		s, err := newSearcher(e, j.Nodes)
		if err != nil {
			return 0, err
		}
		defer s.glancer.Close()
		work.Searchers = append(work.Searchers, s.entry)
	}
	return j.Book.Grow(ctx, work)
}

func (j *Job) nextRound() []build.Wanted {
	root, ok := j.root()
	if !ok {
		return nil
	}
	r, size := j.repertoire(), j.Size()
	room := min(j.Positions-size, bookfile.MaxEntries-j.Book.Len())
	if r.solved {
		room = min(room, MaxSize-size) // more could change no value, and would never be shown
	}
	return r.mostWanted(root, j.Nodes, min(max(size/roundShare, smallestRound, 2*len(j.Engines)), room))
}

// root returns the first position with a choice of moves, if there is one.
func (j *Job) root() (root build.Wanted, ok bool) {
	position, ply := j.Opening.Position(), j.Opening.Plies()
	if j.Opening.PositionAt(0) != board.Start() {
		ply = math.MaxUint8 // no game is known to lead here, and a book's early plies are played loosely
	}
	moves := position.Moves()
	if len(moves) != 1 {
		return wantedAt(position, ply), len(moves) > 1
	}
	successor, ok := bookfile.Reach(position, moves[0])
	return wantedAt(successor.Position, ply+successor.Plies), ok
}

func wantedAt(p board.Position, ply int) build.Wanted {
	return build.Wanted{Position: p, Ply: uint8(min(ply, math.MaxUint8))}
}

// Size returns how many of the book's positions follow from the opening. The
// file may hold other openings too.
func (j *Job) Size() int {
	root, ok := j.root()
	if !ok || j.Book.Find(root.Position) == nil {
		return 0
	}
	seen := map[board.Position]bool{root.Position: true}
	for open := []board.Position{root.Position}; len(open) > 0; open = open[1:] {
		for _, m := range open[0].Moves() {
			if next, ok := bookfile.Reach(open[0], m); ok && !seen[next.Position] && j.Book.Find(next.Position) != nil {
				seen[next.Position], open = true, append(open, next.Position)
			}
		}
	}
	return len(seen)
}

func (j *Job) repertoire() *repertoire {
	root, _ := j.root()
	first := j.Book.Find(root.Position)
	return &repertoire{j.Book.Find, j.Side, j.Games, first != nil && isProven(first), map[horizon]int{}, map[horizon]int{}}
}

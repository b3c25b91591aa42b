package build

import (
	"cmp"
	"math"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

// graph is a book in the making. Transpositions make it more than a tree. Its
// order puts each position before all that it leads to, but for king steps.
type graph struct {
	entries []bookfile.Entry
	places  map[board.Position]int
}

func newGraph(entries []bookfile.Entry) *graph {
	g := &graph{}
	g.add(entries)
	return g
}

// add takes in searched positions, and brings every value up to date. Of two
// searches of a position it keeps the longer, or else the one that it had.
func (g *graph) add(entries []bookfile.Entry) {
	g.entries = append(g.entries, entries...)
	slices.SortStableFunc(g.entries, func(a, b bookfile.Entry) int {
		return cmp.Or(bookfile.Compare(a.Position, b.Position), cmp.Compare(b.Nodes, a.Nodes))
	})
	g.entries = slices.CompactFunc(g.entries, func(a, b bookfile.Entry) bool { return a.Position == b.Position })
	g.places = make(map[board.Position]int, len(g.entries))
	for place := range g.entries {
		g.places[g.entries[place].Position] = place
	}
	for end := len(g.entries); end > 0; {
		first := end - 1
		for first > 0 && bookfile.SameStage(g.entries[first-1].Position, g.entries[first].Position) {
			first--
		}
		g.backUpStage(g.entries[first:end])
		end = first
	}
	for place := range g.entries {
		g.passPlyDown(&g.entries[place])
	}
}

func (g *graph) find(p board.Position) *bookfile.Entry {
	if place, found := g.places[p]; found {
		return &g.entries[place]
	}
	return nil
}

// next returns the entry that a move leads to with no king step, or nil.
func (g *graph) next(p board.Position, m board.Move) (*bookfile.Entry, bookfile.Successor) {
	if successor, ok := bookfile.Follow(p, m); ok {
		return g.find(successor.Position), successor
	}
	return nil, bookfile.Successor{}
}

// kingStep is a move between two entries of one stage.
type kingStep struct {
	from, to  *bookfile.Entry
	move      board.Move
	successor bookfile.Successor
}

// backUpStage values positions that king steps may join in cycles, by value
// iteration. Each such step begins as a draw, which it is if play goes round for
// ever, and takes another value only when a side can force its way out to it.
// Of equal moves the first to gain its value stays first, and that one makes progress.
func (g *graph) backUpStage(stage []bookfile.Entry) {
	var steps []kingStep
	for i := range stage {
		if stage[i].Nodes != bookfile.Proven {
			steps = append(steps, g.backUp(&stage[i])...)
		}
	}
	for changed := true; changed; {
		changed = false
		for _, s := range steps {
			if m, value := s.from.Find(s.move), s.successor.Back(s.to.Value()); m.Value != value {
				m.Value, changed = value, true
				sortMoves(s.from.Moves)
			}
		}
	}
}

// backUp gives each move the value of the position that it leads to, which has
// seen farther than this one's search. Every legal move is tried, since one
// that the search passed over may transpose into the book. The steps that stay
// within the stage are returned, and valued as draws for now.
func (g *graph) backUp(e *bookfile.Entry) (steps []kingStep) {
	var moves []bookfile.Move // a new list, as the old may belong to another book
	for _, legal := range e.Position.Moves() {
		m := bookfile.Move{Move: legal, Lag: bookfile.MaxLag}
		if known := e.Find(legal); known != nil {
			m = *known
		}
		successor, ok := bookfile.Reach(e.Position, legal)
		if next := g.find(successor.Position); ok && next != nil {
			m.Value, m.Basis = successor.Back(next.Value()), m.Basis|bookfile.Followed
			if successor.KingStep && bookfile.SameStage(e.Position, next.Position) {
				m.Value, steps = 0, append(steps, kingStep{e, next, legal, successor})
			}
		}
		if m.Basis != 0 {
			moves = append(moves, m)
		}
	}
	sortMoves(moves)
	e.Moves = moves
	return steps
}

func sortMoves(moves []bookfile.Move) {
	slices.SortStableFunc(moves, func(a, b bookfile.Move) int { return cmp.Compare(b.Value, a.Value) })
}

func (g *graph) passPlyDown(e *bookfile.Entry) {
	for _, m := range e.Moves {
		if next, successor := g.next(e.Position, m.Move); next != nil {
			next.Ply = min(next.Ply, storedPly(int(e.Ply)+successor.Plies))
		}
	}
}

func storedPly(ply int) uint8 { return uint8(min(ply, math.MaxUint8)) }

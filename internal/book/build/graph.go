package build

import (
	"cmp"
	"math"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

// graph is a book in the making. Transpositions make it more than a tree, but
// it has no cycles, and its order puts each position before all that it leads to.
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
	for place := len(g.entries) - 1; place >= 0; place-- {
		g.backUp(&g.entries[place])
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

// next returns the entry that a move leads to, or nil.
func (g *graph) next(p board.Position, m board.Move) (*bookfile.Entry, bookfile.Successor) {
	if successor, ok := bookfile.Follow(p, m); ok {
		return g.find(successor.Position), successor
	}
	return nil, bookfile.Successor{}
}

// backUp gives each move the value of the position that it leads to, which has
// seen farther than this one's search. Every legal move is tried, since one
// that the search passed over may transpose into the book.
func (g *graph) backUp(e *bookfile.Entry) {
	var moves []bookfile.Move // a new list, as the old may belong to another book
	for _, legal := range e.Position.Moves() {
		m := bookfile.Move{Move: legal, Lag: bookfile.MaxLag}
		if known := slices.IndexFunc(e.Moves, func(m bookfile.Move) bool { return m.Move == legal }); known >= 0 {
			m = e.Moves[known]
		}
		if next, successor := g.next(e.Position, legal); next != nil {
			m.Value = successor.Back(next.Value())
			m.Basis |= bookfile.Followed
		} else if m.Basis == 0 {
			continue
		}
		moves = append(moves, m)
	}
	slices.SortStableFunc(moves, func(a, b bookfile.Move) int { return cmp.Compare(b.Value, a.Value) })
	e.Moves = moves
}

func (g *graph) passPlyDown(e *bookfile.Entry) {
	for _, m := range e.Moves {
		if next, successor := g.next(e.Position, m.Move); next != nil {
			next.Ply = min(next.Ply, storedPly(int(e.Ply)+successor.Plies))
		}
	}
}

func storedPly(ply int) uint8 { return uint8(min(ply, math.MaxUint8)) }

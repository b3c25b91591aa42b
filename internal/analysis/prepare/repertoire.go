package prepare

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

// repertoire reads a book for one side. It holds until the book next grows.
type repertoire struct {
	find  func(board.Position) *bookfile.Entry
	side  board.Color
	games *Games
	// solved says that the first position is proven. Lines then go on through proven ones.
	solved bool
	// burdens and extents remember what [repertoire.choice] has worked out.
	burdens, extents map[horizon]int
}

// ends reports whether there is nothing more to prepare in a position.
func (r *repertoire) ends(e *bookfile.Entry) bool { return isProven(e) && !r.solved }

// after returns the entry that a move leads to, or nil.
func (r *repertoire) after(p board.Position, m board.Move) *bookfile.Entry {
	if successor, ok := bookfile.Reach(p, m); ok {
		return r.find(successor.Position)
	}
	return nil
}

// Lines are searched, and written, in the order of their cost, as in drop-out
// expansion: it rises with their length and with each reply that is not the best.
const (
	replyCost     = 2
	deviationCost = 3 // and half of what the reply drops,
	temptingDrop  = 8 // or of this and its lag, if it looks better than it is
	rarityCost    = 2 // for each halving of the share of games that a move has
)

// step is a move, and what it adds to the cost of a line.
type step struct {
	move board.Move
	cost int
}

// replies returns the opponent's plausible moves, the likeliest first: those
// that do not fail, those that look natural, and those that people have played.
func (r *repertoire) replies(e *bookfile.Entry) []step {
	steps := r.played(e.Position, replyCost)
	for i, m := range e.Moves {
		cost := replyCost
		if i > 0 {
			cost += deviationCost + min(int(e.Value()-m.Value), temptingDrop+int(m.Lag))/2
		}
		if known := slices.IndexFunc(steps, func(s step) bool { return s.move == m.Move }); known >= 0 {
			steps[known].cost = min(steps[known].cost, cost)
		} else if isNatural(m) || !fails(e, m) {
			steps = append(steps, step{m.Move, cost})
		}
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.cost, b.cost) })
	return steps
}

// played returns the moves of the games, the commonest first.
func (r *repertoire) played(p board.Position, leastCost int) (steps []step) {
	summary := r.games.from(p)
	for _, played := range summary.Moves {
		m, _ := p.ParseMove(played.Move) // the explorer wrote it
		steps = append(steps, step{m, leastCost + rarityCost*(bits.Len(uint(summary.Games/played.Games))-1)})
	}
	return steps
}

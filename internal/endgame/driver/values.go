package driver

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/probe"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

const (
	// searchBudget bounds the positions that are visited to find one value.
	searchBudget = 1 << 12
	// gapCost is what a position counts for if the source has no whole value of
	// it, so that the search soon gives up where a table is missing.
	gapCost = 1 << 6

	recentBits = 14
)

// Values gives the values that follow from a source's answers. It is for one goroutine.
//
// Where a lookup means nothing or leaves a doubt, it searches until lookups do
// settle the matter. The search works with bounds, so half a value proves only its half.
type Values struct {
	source  *Source
	store   *store.Store
	own     *probe.Values
	onFault func(error)
	recent  [1 << recentBits]struct {
		position board.Position
		bounds
	}

	// These are of the search in hand.
	cachedOnly bool
	budget     int
	cutShort   bool // a line was left for lack of depth
	path       []board.Position
	moves      []board.Move // those being tried, at every depth
}

// NewValues returns the values of a source, beyond those of Kelso's own tables.
// onFault is told of each lookup that fails.
func NewValues(source *Source, own *store.Store, onFault func(error)) *Values {
	return &Values{source: source, store: own, own: probe.NewValues(own), onFault: onFault}
}

// Value returns the value of a position in range, or Unknown if not all of it
// can be had. With cachedOnly, the source reads no disk.
func (v *Values) Value(p board.Position, cachedOnly bool) board.Value {
	return v.bounds(p, cachedOnly).value()
}

func (v *Values) bounds(p board.Position, cachedOnly bool) bounds {
	slot := &v.recent[p.Hash()>>(64-recentBits)]
	if slot.position == p && slot.low != board.Unknown {
		return slot.bounds
	}
	// Deepening keeps a long run of threats from hiding a short answer.
	known := anyValue()
	v.cachedOnly, v.budget, v.cutShort = cachedOnly, searchBudget, true
	for depth := 1; known.low < known.high && v.cutShort && v.budget > 0; depth++ {
		v.cutShort = false
		known = known.and(v.search(p, depth, known))
	}
	if known.low == known.high || !cachedOnly {
		slot.position, slot.bounds = p, known
	}
	return known
}

// search is alpha-beta: it may leave the bounds wide where they lie outside the
// window. Captures cost no depth.
func (v *Values) search(p board.Position, depth int, window bounds) bounds {
	known, worthSearching := v.stored(p)
	switch {
	case !worthSearching || known.low >= window.high || known.high <= window.low || v.budget <= 0:
		return known
	case slices.Contains(v.path, p):
		// Whoever can win can do so without a repetition. So this is right for
		// the first position, which is the only one that is remembered.
		return exactly(board.Draw)
	case p.HasCapture():
	case depth == 0:
		v.cutShort = true
		return known
	default:
		depth--
	}
	start := len(v.moves)
	v.moves, v.path = p.AppendMoves(v.moves), append(v.path, p)
	best := exactly(board.Loss)
	for _, m := range v.moves[start:] {
		best = best.or(v.search(p.Play(m), depth, window.opposite()).opposite())
		if window.low = max(window.low, best.low); window.low >= window.high {
			best.high = board.Win // a move that was not tried may be better still
			break
		}
	}
	v.moves, v.path = v.moves[:start], v.path[:len(v.path)-1]
	return known.and(best)
}

// stored returns what is known of a position without a look at its moves, and whether they might tell more.
func (v *Values) stored(p board.Position) (known bounds, worthSearching bool) {
	v.budget--
	if !p.HasMove() {
		return exactly(board.Loss), false
	}
	if v.store.Scope().Holds(p) {
		if value := v.own.Value(p); value != board.Unknown {
			return exactly(value), false
		}
	}
	// No game has a mover without an opponent, but a FEN can.
	if _, other := p.Sides(); other == 0 || !isCalm(p) || v.budget < 0 {
		return anyValue(), true
	}
	answer, err := v.source.Lookup(p, v.cachedOnly)
	if err != nil {
		v.onFault(err)
	}
	if err != nil || answer == NotInCache {
		v.budget = 0
		return anyValue(), false
	}
	if known = answer.bounds(); known.low == known.high {
		return known, false
	}
	v.budget -= gapCost
	return known, answer != Unavailable
}

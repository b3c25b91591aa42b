package endgame

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/endgame/probe"
)

// Prober looks positions up. It is for one goroutine at a time, and is worth
// keeping from move to move: it holds recent blocks and computed distances.
type Prober struct {
	tables    *Tables
	values    *probe.Values
	distances *probe.Distances
	outside   *driver.Values // nil without another program's tables
}

// NewProber returns a prober for these tables.
func (t *Tables) NewProber() *Prober {
	values := probe.NewValues(t.open())
	p := &Prober{tables: t, values: values, distances: probe.NewDistances(values)}
	if source := t.source.Load(); source != nil {
		p.outside = driver.NewValues(source, t.store, t.dropSource)
	}
	return p
}

// Probe returns the exact value of a position for the side to move, with or
// without a capture pending. It is Unknown unless [Tables.Covers] it, and where
// another program's tables have no value or only half of one. Probe allocates
// only to decompress a block that is not cached.
func (p *Prober) Probe(position board.Position) board.Value { return p.probe(position, false) }

// ProbeCached is Probe, but gives Unknown where the driver would have to read the disk.
func (p *Prober) ProbeCached(position board.Position) board.Value { return p.probe(position, true) }

func (p *Prober) probe(position board.Position, cachedOnly bool) board.Value {
	switch {
	case p.tables.store.Scope().Holds(position):
		return p.values.Value(position)
	case p.tables.sourceCovers(position):
		return p.outside.Value(position, cachedOnly)
	}
	return board.Unknown
}

// Distance returns, for a won or lost position, the plies up to and including
// the next capture or step of a man, or the move that ends the game, when the
// winner hurries and the loser delays. It is 0 when there is no legal move.
//
// A winner who plays a capture or a step of a man that keeps the win whenever
// there is one, and otherwise the king step to the loss of least distance,
// never repeats a position and wins the game. The win fits the 40-move rule if
// the distance plus [board.Game.QuietPlies] is at most [board.QuietLimit].
//
// Distances with many kings are stored. The others are found by a short search,
// or else computed for all places of the kings at once, and remembered. That takes
// a few milliseconds with up to six pieces, and up to a second with eight. If
// ctx ends first, ok is false, and the next call with the same men and number of
// kings goes on from where this one stopped.
//
// ok is also false for a draw and beyond Kelso's own tables. It may be for a position
// of six kings or more whose distance is not stored.
func (p *Prober) Distance(ctx context.Context, position board.Position) (plies int, ok bool) {
	if !p.tables.HasDistances(position) {
		return 0, false
	}
	return p.distances.Distance(ctx, position)
}

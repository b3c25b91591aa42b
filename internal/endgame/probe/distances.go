package probe

import (
	"context"
	"math"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

const (
	// maxLiveRows bounds the slices computed during play. It admits five kings.
	maxLiveRows = 1 << 19
	// maxKeptRows bounds the finished slices that are remembered, at 32 bytes a row.
	maxKeptRows = 1 << 16
	// maxQuickRows admits the slices of three kings, which are computed without searching first.
	maxQuickRows = 1 << 11
	// maxSearchVisits takes about as long as a slice of four kings.
	maxSearchVisits = 1 << 14
)

// LongestDistance stands for all that are longer too.
const LongestDistance = math.MaxUint8

// Distances gives distances as [Retrograde] defines them. It is for one goroutine.
type Distances struct {
	values *Values

	search     forwardSearch
	retrograde *Retrograde
	begun      Slice // what retrograde has yet to finish
	known      map[Slice]*sliceDistances
	keptRows   uint64

	recent [256]struct {
		key   uint64
		block []uint8
	}
}

// NewDistances returns distances that are read where they are stored, and worked out elsewhere.
func NewDistances(values *Values) *Distances {
	return &Distances{values: values, search: forwardSearch{values: values}, retrograde: NewRetrograde(values), known: make(map[Slice]*sliceDistances)}
}

// Distance returns the distance of a won or lost position. It fails for any
// other, and when ctx ends a retrograde analysis, which the next call for that slice resumes.
func (d *Distances) Distance(ctx context.Context, p board.Position) (plies int, ok bool) {
	value := d.values.Value(p)
	if value != board.Win && value != board.Loss {
		return 0, false
	}
	if slice := SliceOf(p); d.worthSearching(p, slice) {
		if plies, ok := d.search.distance(ctx, p, value == board.Win, int(min(slice.Rows()/8, maxSearchVisits))); ok {
			return plies, true
		}
	}
	if value == board.Win {
		return d.ofWin(ctx, p)
	}
	return d.ofLoss(ctx, p)
}

// worthSearching reports whether a position's distance would take long to have in another way.
func (d *Distances) worthSearching(p board.Position, slice Slice) bool {
	return slice.Kings != [2]uint8{} && slice.Rows() > maxQuickRows && d.known[slice] == nil && !d.values.HasDistances(index.SplitOf(p))
}

func (d *Distances) ofLoss(ctx context.Context, p board.Position) (plies int, ok bool) {
	var room [32]board.Move
	for _, m := range p.AppendMoves(room[:0]) {
		after := 0
		if p.Reversible(m) {
			if after, ok = d.ofWin(ctx, p.Play(m)); !ok {
				return 0, false
			}
		}
		plies = max(plies, 1+after)
	}
	return plies, true
}

func (d *Distances) ofWin(ctx context.Context, p board.Position) (plies int, ok bool) {
	misses := d.values.misses
	switch {
	case d.values.winsAtOnce(p):
		return 1, true
	case d.values.misses != misses:
		return 0, false
	case d.values.HasDistances(index.SplitOf(p)):
		return d.stored(p)
	}
	distances := d.ofSlice(ctx, SliceOf(p))
	if distances == nil {
		return 0, false
	}
	return distances.of(p), true
}

// winsAtOnce reports whether a won position has distance 1.
func (v *Values) winsAtOnce(p board.Position) bool {
	if p.HasCapture() {
		return true
	}
	var room [32]board.Move
	for _, m := range p.AppendMoves(room[:0]) {
		if next := p.Play(m); !next.HasMove() || !p.Reversible(m) && v.Value(next) == board.Loss {
			return true
		}
	}
	return false
}

// HasDistances reports whether a split's distances are stored.
func (v *Values) HasDistances(split index.Split) bool {
	layout := v.layout(split)
	return layout != nil && layout.HasDistances()
}

// stored reads a distance of a split that [Values.HasDistances] has just vouched for.
func (d *Distances) stored(p board.Position) (plies int, ok bool) {
	split := index.SplitOf(p)
	place := d.values.layout(split).Place(p)
	number := int(place / tablefile.BlockPlaces)
	key := tablefile.ID{Kind: tablefile.Distances, Split: split}.BlockKey(number)
	slot := &d.recent[key>>56]
	if slot.key != key {
		block := d.values.source.Distances(split, number)
		if block == nil {
			return 0, false
		}
		slot.key, slot.block = key, block
	}
	return int(slot.block[place%tablefile.BlockPlaces]), true
}

func (d *Distances) ofSlice(ctx context.Context, slice Slice) *sliceDistances {
	if distances := d.known[slice]; distances != nil {
		return distances
	}
	if slice.Kings == [2]uint8{} || slice.Rows() > maxLiveRows {
		return nil
	}
	if d.begun != slice {
		if ctx.Err() != nil {
			return nil // with no time for a new slice, keep the work on the old one
		}
		d.begun = slice
		d.retrograde.Start(slice)
	}
	if d.retrograde.Run(ctx) != nil {
		return nil
	}
	d.begun = Slice{}
	if d.keptRows += slice.Rows(); d.keptRows > maxKeptRows {
		clear(d.known)
		d.keptRows = slice.Rows()
	}
	d.known[slice] = d.retrograde.takeDistances()
	return d.known[slice]
}

// Package probe looks positions up in endgame tables.
//
// Tables leave out the positions in which the mover must capture, and [Values]
// plays those out. [Distances] reads the distances that are stored. It finds the
// others by a short search, or else by [Retrograde] analysis of one [Slice].
package probe

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// Source serves the tables.
type Source interface {
	// Layout returns where a split's positions are, or the zero Layout if its values cannot be had.
	Layout(split index.Split) tablefile.Layout
	// Values returns a block of a split's values, or nil if it cannot be had.
	Values(split index.Split, block int) *tablefile.Block
	// Distances returns a block of a split's distances, or nil if it cannot be had.
	Distances(split index.Split, block int) []uint8
}

const recentBits = 11

// Values gives the exact value of positions. It is for one goroutine.
type Values struct {
	source  Source
	moves   []board.Move // the captures being tried, at every depth
	misses  int          // how often the source has failed
	layouts [256]tablefile.Layout
	recent  [1 << recentBits]struct {
		key   uint64
		block *tablefile.Block
	}
}

// NewValues returns values that keep their recent blocks in front of source.
func NewValues(source Source) *Values {
	return &Values{source: source, moves: make([]board.Move, 0, 64)}
}

// Value returns the value of a position, or Unknown if a table that it needs is missing.
func (v *Values) Value(p board.Position) board.Value {
	if p.HasCapture() {
		return v.BestMove(p)
	}
	switch mover, other := p.Sides(); {
	case mover == 0:
		return board.Loss
	case other == 0: // no game comes to this, but a FEN can
		return v.BestMove(p)
	}
	if layout := v.layout(index.SplitOf(p)); layout != nil {
		place := layout.Place(p)
		if block := v.block(layout.Split, place); block != nil {
			return block.At(place)
		}
	}
	return board.Unknown
}

// BestMove returns the value of a position as the values after its moves give it.
func (v *Values) BestMove(p board.Position) board.Value {
	start := len(v.moves)
	v.moves = p.AppendMoves(v.moves)
	best, complete := board.Loss, true
	for _, m := range v.moves[start:] {
		value := v.Value(p.Play(m)).Opposite()
		complete = complete && value != board.Unknown
		if best = max(best, value); best == board.Win {
			break
		}
	}
	v.moves = v.moves[:start]
	if !complete && best != board.Win {
		return board.Unknown
	}
	return best
}

// layout returns a split's layout, which holds until the next call, or nil if its table is missing.
func (v *Values) layout(split index.Split) *tablefile.Layout {
	slot := &v.layouts[split.Key()*0x9E37>>8]
	if slot.Split != split {
		if *slot = v.source.Layout(split); slot.Split != split {
			v.misses++
			return nil
		}
	}
	return slot
}

func (v *Values) block(split index.Split, place uint64) *tablefile.Block {
	number := place / tablefile.BlockPlaces
	key := tablefile.ID{Kind: tablefile.Values, Split: split}.BlockKey(int(number))
	slot := &v.recent[key>>(64-recentBits)]
	if slot.key != key {
		block := v.source.Values(split, int(number))
		if block == nil {
			v.misses++
			return nil
		}
		slot.key, slot.block = key, block
	}
	return slot.block
}

// Package solve reads values from endgame tables and works out new ones.
//
// Tables leave out the positions in which the mover must capture; a [Reader]
// plays those out. A [Solver] does retrograde analysis for one placement of the
// men, 32 positions at a time. It serves both to build tables and to find
// distances during play.
package solve

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// Source returns a block of a split's value table, or nil if it cannot be had.
type Source func(split index.Split, block int) *tablefile.Block

const recentBits = 11

// Reader gives the exact value of positions. It is for one goroutine.
type Reader struct {
	source Source
	moves  []board.Move // the captures being tried, at every depth
	misses int          // how often the source has failed
	recent [1 << recentBits]struct {
		key   uint64
		block *tablefile.Block
	}
}

// NewReader returns a reader that keeps its recent blocks in front of source.
func NewReader(source Source) *Reader {
	return &Reader{source: source, moves: make([]board.Move, 0, 64)}
}

// Value returns the value of a position, or Unknown if a table that it needs is missing.
func (r *Reader) Value(p board.Position) board.Value {
	if p.HasCapture() {
		return r.BestMove(p)
	}
	switch mover, other := p.Sides(); {
	case mover == 0:
		return board.Loss
	case other == 0: // no game comes to this, but a FEN can
		return r.BestMove(p)
	}
	split, place := index.Of(p)
	if block := r.block(split, place); block != nil {
		return block.At(place)
	}
	return board.Unknown
}

// BestMove returns the value of a position as the values after its moves give it.
func (r *Reader) BestMove(p board.Position) board.Value {
	start := len(r.moves)
	r.moves = p.AppendMoves(r.moves)
	best, complete := board.Loss, true
	for _, m := range r.moves[start:] {
		value := r.Value(p.Play(m)).Opposite()
		complete = complete && value != board.Unknown
		if best = max(best, value); best == board.Win {
			break
		}
	}
	r.moves = r.moves[:start]
	if !complete && best != board.Win {
		return board.Unknown
	}
	return best
}

func (r *Reader) block(split index.Split, place uint64) *tablefile.Block {
	number := place / tablefile.BlockPlaces
	key := tablefile.ID{Kind: tablefile.Values, Split: split}.BlockKey(int(number))
	slot := &r.recent[key>>(64-recentBits)]
	if slot.key != key {
		block := r.source(split, int(number))
		if block == nil {
			r.misses++
			return nil
		}
		slot.key, slot.block = key, block
	}
	return slot.block
}

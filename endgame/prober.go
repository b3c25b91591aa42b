package endgame

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/solve"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

// Prober looks positions up. It is for one goroutine at a time, and is worth
// keeping from move to move: it holds recent blocks and solved distances.
type Prober struct {
	store  *store.Store
	reader *solve.Reader
	ruler  *solve.Ruler
}

// NewProber returns a prober for these tables.
func (t *Tables) NewProber() *Prober {
	s := t.open()
	reader := solve.NewReader(s)
	return &Prober{s, reader, solve.NewRuler(reader)}
}

// Probe returns the exact value of a position for the side to move, with or
// without a capture pending. It is Unknown unless [Tables.Covers] it. Probe
// allocates only to decompress a block that is not cached.
func (p *Prober) Probe(position board.Position) board.Value {
	if !covers(p.store, position) {
		return board.Unknown
	}
	return p.reader.Value(position)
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
// Distances with four kings or more are stored. The others are solved for all
// places of the kings at once, which takes a few milliseconds at most and is
// remembered. If ctx ends first, ok is false, and the next call with the same
// men and number of kings goes on from where this one stopped.
//
// ok is also false for a draw and beyond the tables. With seven pieces or more
// nothing is stored: up to five kings are solved, more slowly, and more may fail.
func (p *Prober) Distance(ctx context.Context, position board.Position) (plies int, ok bool) {
	if !covers(p.store, position) {
		return 0, false
	}
	return p.ruler.Distance(ctx, position)
}

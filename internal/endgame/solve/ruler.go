package solve

import (
	"context"
	"math"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

const (
	// maxLiveRows bounds the fields solved during play. It admits five kings.
	maxLiveRows = 1 << 19
	// maxKeptRows bounds the solved fields that a ruler remembers, at 32 bytes a row.
	maxKeptRows = 1 << 16
	// maxQuickRows admits the fields of three kings, which are solved without scouting first.
	maxQuickRows = 1 << 11
	// maxScoutVisits takes about as long as a field of four kings.
	maxScoutVisits = 1 << 14
)

// LongestDistance stands for all that are longer too.
const LongestDistance = math.MaxUint8

// Ruler measures distances as [Solver] defines them. It is for one goroutine.
type Ruler struct {
	reader *Reader

	scout    scout
	solver   *Solver
	begun    Field // what the solver has yet to finish
	solved   map[Field]*Distances
	keptRows uint64

	recent [256]struct {
		key   uint64
		block []uint8
	}
}

// NewRuler returns a ruler that reads the distances that are stored and solves for the rest.
func NewRuler(reader *Reader) *Ruler {
	return &Ruler{reader: reader, scout: scout{reader: reader}, solver: NewSolver(reader), solved: make(map[Field]*Distances)}
}

// Distance returns the distance of a won or lost position. It fails for any
// other, and when ctx ends a solve, which the next call for that field resumes.
func (r *Ruler) Distance(ctx context.Context, p board.Position) (plies int, ok bool) {
	value := r.reader.Value(p)
	if value != board.Win && value != board.Loss {
		return 0, false
	}
	if field := FieldOf(p); r.worthScouting(p, field) {
		if plies, ok := r.scout.distance(ctx, p, value == board.Win, int(min(field.Rows()/8, maxScoutVisits))); ok {
			return plies, true
		}
	}
	if value == board.Win {
		return r.ofWin(ctx, p)
	}
	return r.ofLoss(ctx, p)
}

// worthScouting reports whether a position's distance would take long to have in another way.
func (r *Ruler) worthScouting(p board.Position, field Field) bool {
	return field.Kings != [2]uint8{} && field.Rows() > maxQuickRows && r.solved[field] == nil && !r.reader.HasDistances(index.SplitOf(p))
}

func (r *Ruler) ofLoss(ctx context.Context, p board.Position) (plies int, ok bool) {
	var room [32]board.Move
	for _, m := range p.AppendMoves(room[:0]) {
		after := 0
		if p.Reversible(m) {
			if after, ok = r.ofWin(ctx, p.Play(m)); !ok {
				return 0, false
			}
		}
		plies = max(plies, 1+after)
	}
	return plies, true
}

func (r *Ruler) ofWin(ctx context.Context, p board.Position) (plies int, ok bool) {
	misses := r.reader.misses
	switch {
	case r.reader.winsAtOnce(p):
		return 1, true
	case r.reader.misses != misses:
		return 0, false
	case r.reader.HasDistances(index.SplitOf(p)):
		return r.stored(p)
	}
	distances := r.solve(ctx, FieldOf(p))
	if distances == nil {
		return 0, false
	}
	return distances.Of(p), true
}

// winsAtOnce reports whether a won position has distance 1.
func (r *Reader) winsAtOnce(p board.Position) bool {
	if p.HasCapture() {
		return true
	}
	var room [32]board.Move
	for _, m := range p.AppendMoves(room[:0]) {
		if next := p.Play(m); !next.HasMove() || !p.Reversible(m) && r.Value(next) == board.Loss {
			return true
		}
	}
	return false
}

// HasDistances reports whether a split's distances are stored.
func (r *Reader) HasDistances(split index.Split) bool {
	_, tiled := r.grid(split)
	return tablefile.StoresDistances(split) && (tiled || split.Pieces() <= tablefile.OldDistancePieces)
}

func (r *Ruler) stored(p board.Position) (plies int, ok bool) {
	split, place := r.reader.place(p)
	number := int(place / tablefile.BlockPlaces)
	key := tablefile.ID{Kind: tablefile.Distances, Split: split}.BlockKey(number)
	slot := &r.recent[key>>56]
	if slot.key != key {
		block := r.reader.source.Distances(split, number)
		if block == nil {
			return 0, false
		}
		slot.key, slot.block = key, block
	}
	return int(slot.block[place%tablefile.BlockPlaces]), true
}

func (r *Ruler) solve(ctx context.Context, field Field) *Distances {
	if distances := r.solved[field]; distances != nil {
		return distances
	}
	if field.Kings == [2]uint8{} || field.Rows() > maxLiveRows {
		return nil
	}
	if r.begun != field {
		if ctx.Err() != nil {
			return nil // with no time for a new field, keep the work on the old one
		}
		r.begun = field
		r.solver.Start(field)
	}
	if r.solver.Run(ctx) != nil {
		return nil
	}
	r.begun = Field{}
	if r.keptRows += field.Rows(); r.keptRows > maxKeptRows {
		clear(r.solved)
		r.keptRows = field.Rows()
	}
	r.solved[field] = r.solver.TakeDistances()
	return r.solved[field]
}

package build

import (
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/solve"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// draft is a table in the making. Places that need no value are left at zero.
type draft struct {
	split     index.Split
	values    []tablefile.Block
	distances []uint8 // nil unless the split's distances are stored

	tally tablefile.Tally
}

func newDraft(split index.Split) *draft {
	d := &draft{split: split, values: make([]tablefile.Block, tablefile.Blocks(split.Size()))}
	if tablefile.StoresDistances(split) {
		d.distances = make([]uint8, split.Size())
	}
	return d
}

// pair is the drafts of a split and of its mirror, which moves lead back and
// forth between. They are solved together, the first with Black to move and
// the second with White. A split that is its own mirror has one draft twice.
type pair [2]*draft

func newPair(split index.Split) pair {
	first := newDraft(split)
	if split == split.Mirror() {
		return pair{first, first}
	}
	return pair{first, newDraft(split.Mirror())}
}

func (p pair) drafts() []*draft { return slices.Compact(p[:]) }

// waves groups the placements of the men, the furthest advanced first. A step
// of a man leads to an earlier wave, so those of one wave are independent.
func (p pair) waves() [][]board.Position {
	waves := make([][]board.Position, 6*p[0].split.AllMen()+1)
	for men := range index.MenOf(p[0].split) {
		// In its own mirror, a placement and its turned twin are solved as one.
		if p[0] != p[1] || men.Pieces(board.Black) <= bitboard.Rotate(men.Pieces(board.White)) {
			wave := len(waves) - 1 - index.Advance(men)
			waves[wave] = append(waves[wave], men)
		}
	}
	return waves
}

// solve fills the drafts. source must give their own blocks too.
func (p pair) solve(ctx context.Context, source solve.Source, threads int, progress func(share float64)) error {
	workers := make([]*worker, threads)
	for i := range workers {
		reader := solve.NewReader(source)
		workers[i] = &worker{pair: p, reader: reader, solver: solve.NewSolver(reader)}
	}
	waves := p.waves()
	total, done := 0, 0
	for _, wave := range waves {
		total += len(wave)
	}
	for _, wave := range waves {
		group, ctx := errgroup.WithContext(ctx)
		var next atomic.Int64
		for _, w := range workers {
			group.Go(func() error { return w.share(ctx, wave, &next) })
		}
		if err := group.Wait(); err != nil {
			return err
		}
		done += len(wave)
		progress(float64(done) / float64(total))
	}
	for _, w := range workers {
		for turn, tally := range w.tallies {
			p[turn].tally.Add(tally)
		}
	}
	return nil
}

type worker struct {
	pair    pair
	reader  *solve.Reader
	solver  *solve.Solver
	tallies [2]tablefile.Tally // by side to move
}

// share solves placements from a wave until none is left.
func (w *worker) share(ctx context.Context, wave []board.Position, next *atomic.Int64) error {
	// Small fields are taken several at a time, to keep workers off each other's cache lines.
	batch := int64(max(1, 64>>(3*w.pair[0].split.AllKings())))
	for ctx.Err() == nil {
		end := next.Add(batch)
		if end-batch >= int64(len(wave)) {
			return nil
		}
		for _, men := range wave[end-batch : min(end, int64(len(wave)))] {
			if err := w.solveField(ctx, men); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func (w *worker) solveField(ctx context.Context, men board.Position) error {
	turns := []board.Position{men, men.Pass()}
	if w.pair[0] == w.pair[1] && men.Pass().Flip() == men {
		turns = turns[:1] // both sides to move come to the same places
	}
	split := w.pair[0].split
	if split.AllKings() == 0 {
		for _, p := range turns {
			w.recordPosition(p)
		}
		return nil
	}
	field := solve.FieldOf(men)
	field.Kings = [2]uint8{split.Kings, split.OtherKings}
	w.solver.Start(field, w.pair[0].distances != nil)
	if err := w.solver.Run(ctx); err != nil {
		return err
	}
	for _, p := range turns {
		for row := range w.solver.Rows(p.Turn()) {
			w.recordRow(row)
		}
		w.tallies[p.Turn()].Add(tablefile.Tally{LongestWin: uint64(w.solver.LongestWin(p.Turn()))})
	}
	return nil
}

// recordPosition solves a position without kings, where every move leads to a known value.
func (w *worker) recordPosition(p board.Position) {
	value := w.reader.BestMove(p)
	w.tallies[p.Turn()].Count(value)
	if value == board.Win {
		w.tallies[p.Turn()].LongestWin = 1
	}
	if !p.HasCapture() {
		_, place := index.Of(p)
		w.pair[p.Turn()].values[place/tablefile.BlockPlaces].Set(place, value)
	}
}

func (w *worker) recordRow(row solve.Solved) {
	turn := row.Frame.Turn()
	w.tallies[turn].Add(tablefile.Tally{
		Wins:   uint64(bitboard.Count(row.Won)),
		Losses: uint64(bitboard.Count(row.Lost)),
		Draws:  uint64(bitboard.Count(row.Positions &^ row.Won &^ row.Lost)),
	})
	d := w.pair[turn]
	line := index.LineOf(row.Frame, row.Rover)
	for set := row.Positions &^ row.Captures; set != 0; set &= set - 1 {
		square := bitboard.First(set)
		place := line.At(square)
		value := board.Draw + board.Value(row.Won>>square&1) - board.Value(row.Lost>>square&1)
		d.values[place/tablefile.BlockPlaces].Set(place, value)
		// A look at the moves finds the wins in one ply, so they need no storing.
		if d.distances != nil && value == board.Win && row.Plies[square] > 1 {
			d.distances[place] = row.Plies[square]
		}
	}
}

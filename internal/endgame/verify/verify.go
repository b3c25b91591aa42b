// Package verify checks endgame tables against their checksums and the rules of the game.
package verify

import (
	"context"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/solve"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

const (
	cacheBytes = 256 << 20
	pollEvery  = 1 << 16 // positions between looks at the context
)

// Checksums returns a fault for each table of so many pieces that is missing or damaged.
func Checksums(where store.Location, pieces int) (faults []error) {
	for _, id := range tablefile.TablesOf(index.Splits(pieces)...) {
		if err := where.Folder(pieces).Check(id); err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}

// Contents checks every position of so many pieces, and returns their tally or
// the first fault. Each value must be what the values after its moves give,
// worked out a position at a time and not in rows as the builder does. Each
// stored distance must be what solving its field again gives. progress is told
// how many more places are done, from several goroutines.
func Contents(ctx context.Context, where store.Location, pieces, threads int, progress func(places uint64)) (tablefile.Tally, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	tables := store.New(where, pieces, cacheBytes, func(err error, _ int) { fail(err) })
	defer tables.Close()

	var total tablefile.Tally
	var adding sync.Mutex
	var group errgroup.Group
	group.SetLimit(threads)
	for _, split := range index.Splits(pieces) {
		group.Go(func() error {
			reader := solve.NewReader(tables.Values)
			c := checker{split: split, tables: tables, reader: reader, solver: solve.NewSolver(reader)}
			if err := c.check(ctx, where, progress); err != nil {
				fail(err)
			}
			adding.Lock()
			defer adding.Unlock()
			total.Add(c.tally)
			return nil
		})
	}
	_ = group.Wait() // faults go through fail, which keeps the first
	return total, context.Cause(ctx)
}

// checker checks one split.
type checker struct {
	split  index.Split
	tables *store.Store
	reader *solve.Reader
	solver *solve.Solver
	tally  tablefile.Tally
}

func (c *checker) check(ctx context.Context, where store.Location, progress func(places uint64)) error {
	file, err := where.Open(tablefile.ID{Kind: tablefile.Values, Split: c.split})
	if err != nil {
		return err
	}
	file.Close()
	fieldPlaces := index.Split{Kings: c.split.Kings, OtherKings: c.split.OtherKings}.Size()
	var done, reported uint64
	for men := range index.MenOf(c.split) {
		if err := c.values(ctx, men); err != nil {
			return fmt.Errorf("endgame table %s: %w", file.Path(), err)
		}
		if err := c.distances(ctx, men); err != nil {
			return fmt.Errorf("the distances beside endgame table %s: %w", file.Path(), err)
		}
		if done += fieldPlaces; done-reported >= pollEvery {
			progress(done - reported)
			reported = done
		}
	}
	progress(c.split.Size() - reported)
	if c.tally.LongestWin = file.Tally.LongestWin; c.tally != file.Tally {
		return fmt.Errorf("endgame table %s: it has %d wins, %d losses and %d draws, which is not what its header says",
			file.Path(), c.tally.Wins, c.tally.Losses, c.tally.Draws)
	}
	return nil
}

func (c *checker) values(ctx context.Context, men board.Position) error {
	for p := range index.WithKings(c.split, men) {
		if c.tally.Positions()%pollEvery == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		value := c.reader.BestMove(p)
		if c.tally.Count(value); p.HasCapture() {
			continue
		}
		if stored := c.reader.Value(p); stored != value {
			return fmt.Errorf("%v is stored as a %v, but its moves give a %v", p, stored, value)
		}
	}
	return nil
}

func (c *checker) distances(ctx context.Context, men board.Position) error {
	if !tablefile.StoresDistances(c.split) {
		return nil
	}
	field := solve.FieldOf(men)
	field.Kings = [2]uint8{c.split.Kings, c.split.OtherKings}
	c.solver.Start(field, true)
	if err := c.solver.Run(ctx); err != nil {
		return err
	}
	ruler := solve.NewRuler(c.reader, c.tables.Distances)
	for row := range c.solver.Rows(board.Black) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for set := row.Won &^ row.Captures; set != 0; set &= set - 1 {
			square := bitboard.First(set)
			p, want := row.With(square), int(row.Plies[square])
			if got, _ := ruler.Distance(ctx, p); got != want {
				return fmt.Errorf("%v is stored as %d plies, but solving gives %d", p, got, want)
			}
		}
	}
	return nil
}

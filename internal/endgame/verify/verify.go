// Package verify checks endgame tables against their checksums and the rules of the game.
package verify

import (
	"context"
	"fmt"
	"path/filepath"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/probe"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

const (
	cacheBytes = 256 << 20
	pollEvery  = 1 << 16 // positions between looks at the context
)

// Checksums returns a fault for each table of a scope that is missing or damaged.
func Checksums(where store.Location, scope index.Scope) (faults []error) {
	for pieces := 2; pieces <= scope.Pieces; pieces++ {
		for _, split := range scope.Splits(pieces) {
			faults = append(faults, where.Faults(split)...)
		}
	}
	return faults
}

// Contents checks every position of a scope's largest tables, and returns their tally or
// the first fault. Each value must be what the values after its moves give,
// worked out a position at a time and not in rows as the builder does. Each
// stored distance must be what solving its slice again gives. progress is told
// how many more positions are done, from several goroutines.
func Contents(ctx context.Context, where store.Location, scope index.Scope, threads int, progress func(positions uint64)) (tablefile.Tally, error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	tables := store.New(where, scope, cacheBytes, func(err error, _ index.Scope) { fail(err) })
	defer tables.Close()

	var total tablefile.Tally
	var adding sync.Mutex
	var group errgroup.Group
	group.SetLimit(threads)
	for _, split := range scope.Splits(scope.Pieces) {
		group.Go(func() error {
			c := &splitChecker{checker: newChecker(where, tables), split: split}
			if err := c.check(ctx, progress); err != nil {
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

// checker checks positions on one goroutine.
type checker struct {
	where     store.Location
	values    *probe.Values
	distances *probe.Distances
}

func newChecker(where store.Location, tables *store.Store) *checker {
	values := probe.NewValues(tables)
	return &checker{where, values, probe.NewDistances(values)}
}

func (c *checker) fault(kind tablefile.Kind, split index.Split, err error) error {
	name := tablefile.ID{Kind: kind, Split: split}.FileName()
	return fmt.Errorf("endgame table %s: %w", filepath.Join(c.where.Folder(split.Pieces()).Name, name), err)
}

// value returns what a position's moves give, if that is what is stored.
func (c *checker) value(p board.Position) (board.Value, error) {
	value := c.values.BestMove(p)
	if p.HasCapture() {
		return value, nil
	}
	if stored := c.values.Value(p); stored != value {
		return value, c.fault(tablefile.Values, index.SplitOf(p), fmt.Errorf("%v is stored as a %v, but its moves give a %v", p, stored, value))
	}
	return value, nil
}

// splitChecker checks one whole split.
type splitChecker struct {
	*checker
	split index.Split
	tally tablefile.Tally
}

func (c *splitChecker) check(ctx context.Context, progress func(positions uint64)) error {
	stated, err := c.where.Summarize(c.split)
	if err != nil {
		return err
	}
	if err := c.checkValues(ctx, progress); err != nil {
		return err
	}
	retrograde := probe.NewRetrograde(c.values)
	for men := range index.MenOf(c.split) {
		if err := c.checkDistances(ctx, retrograde, men); err != nil {
			return err
		}
	}
	progress(c.tally.Positions() % pollEvery)
	if c.tally.LongestWin = stated.LongestWin; c.tally != stated.Tally {
		return c.fault(tablefile.Values, c.split, fmt.Errorf("it has %d wins, %d losses and %d draws, which is not what its header says",
			c.tally.Wins, c.tally.Losses, c.tally.Draws))
	}
	return nil
}

// checkValues goes through the positions in the order of their grid, in which neighbours and their successors share blocks.
func (c *splitChecker) checkValues(ctx context.Context, progress func(positions uint64)) error {
	for p := range c.split.Grid().Positions() {
		value, err := c.value(p)
		if err != nil {
			return err
		}
		if c.tally.Count(value); c.tally.Positions()%pollEvery == 0 {
			if progress(pollEvery); ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	return nil
}

func (c *splitChecker) checkDistances(ctx context.Context, retrograde *probe.Retrograde, men board.Position) error {
	if !c.values.HasDistances(c.split) {
		return nil
	}
	slice := probe.SliceOf(men)
	slice.Kings = [2]uint8{c.split.Kings, c.split.OtherKings}
	retrograde.Start(slice)
	if err := retrograde.Run(ctx); err != nil {
		return err
	}
	for row := range retrograde.Rows(board.Black) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for set := row.QuietWins; set != 0; set &= set - 1 {
			square := bitboard.First(set)
			p, want := row.With(square), int(row.Plies[square])
			if got, _ := c.distances.Distance(ctx, p); got != want {
				return c.fault(tablefile.Distances, c.split, fmt.Errorf("%v is stored as %d plies, but solving gives %d", p, got, want))
			}
		}
	}
	return nil
}

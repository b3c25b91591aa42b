package verify

import (
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/probe"
	"github.com/kelso-checkers/kelso/internal/endgame/stats"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

// pollEvery is the number of positions between looks at the context.
const pollEvery = 1 << 16

// checkAll checks every position of so many pieces. Each value must be what the
// values after its moves give, worked out a position at a time and not in rows
// as the builder does. Each stored distance must be what retrograde analysis of its slice gives.
func (j Job) checkAll(ctx context.Context, pieces int, out, log io.Writer) error {
	splits := j.Scope.Splits(pieces)
	stated, err := stats.Of(j.Where, splits...)
	if err != nil {
		return err
	}
	bar := progress.New(log, fmt.Sprintf("%d pieces", pieces), int64(stated.Positions))
	err = j.share(ctx, bar, len(splits), func(ctx context.Context, c *checker, number int) error {
		return (&splitChecker{checker: c, split: splits[number]}).check(ctx, bar)
	})
	if err == nil {
		_, err = fmt.Fprintf(out, "All %d positions of %d pieces agree with their successors.\n", stated.Positions, pieces)
	}
	return err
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

func (c *splitChecker) check(ctx context.Context, bar *progress.Bar) error {
	stated, err := stats.Of(c.where, c.split)
	if err != nil {
		return err
	}
	if err := c.checkValues(ctx, bar); err != nil {
		return err
	}
	retrograde := probe.NewRetrograde(c.values)
	for men := range index.MenOf(c.split) {
		if err := c.checkDistances(ctx, retrograde, men); err != nil {
			return err
		}
	}
	bar.Add(int64(c.tally.Positions() % pollEvery))
	if c.tally != (tablefile.Tally{Wins: stated.Wins, Losses: stated.Losses, Draws: stated.Draws}) {
		return c.fault(tablefile.Values, c.split, fmt.Errorf("it has %d wins, %d losses and %d draws, which is not what its header says",
			c.tally.Wins, c.tally.Losses, c.tally.Draws))
	}
	return nil
}

// checkValues goes through the positions in the order of their grid, in which neighbours and their successors share blocks.
func (c *splitChecker) checkValues(ctx context.Context, bar *progress.Bar) error {
	for p := range c.split.Grid().Positions() {
		value, err := c.value(p)
		if err != nil {
			return err
		}
		if c.tally.Count(value); c.tally.Positions()%pollEvery == 0 {
			if bar.Add(pollEvery); ctx.Err() != nil {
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
				return c.fault(tablefile.Distances, c.split, fmt.Errorf("%v is stored as %d plies, but retrograde analysis gives %d", p, got, want))
			}
		}
	}
	return nil
}

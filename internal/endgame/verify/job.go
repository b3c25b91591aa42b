// Package verify checks endgame tables against their checksums and the rules of the game.
package verify

import (
	"context"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

const cacheBytes = 256 << 20

// Job says which tables to check, and how closely.
type Job struct {
	Where   store.Location
	Scope   index.Scope
	Threads int
	// Quick checks only the checksums. Otherwise Sample, unless it is zero, is
	// the number of random positions to check in place of all.
	Quick  bool
	Sample int64
}

// Run tells out what it has found sound, and log of each damaged file and of its progress.
func (j Job) Run(ctx context.Context, out, log io.Writer) error {
	sound := true
	for pieces := 2; pieces <= j.Scope.Pieces; pieces++ {
		for _, split := range j.Scope.Splits(pieces) {
			for _, fault := range j.Where.Faults(split) {
				fmt.Fprintln(log, "kelso:", fault)
				sound = false
			}
		}
	}
	if !sound {
		return fmt.Errorf("some tables are missing or damaged (to mend: %s)", j.Where.BuildCommand(j.Scope))
	}
	_, err := fmt.Fprintf(out, "The checksums of all tables of up to %v match.\n", j.Scope)
	if err != nil || j.Quick {
		return err
	}
	if j.Sample > 0 {
		return j.checkSample(ctx, out, log)
	}
	for pieces := 2; pieces <= j.Scope.Pieces && err == nil; pieces++ {
		err = j.checkAll(ctx, pieces, out, log)
	}
	return err
}

// share does so many tasks on the job's threads, and returns the first fault. It closes bar.
func (j Job) share(ctx context.Context, bar *progress.Bar, tasks int, task func(ctx context.Context, c *checker, number int) error) error {
	defer bar.Close()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	tables := store.New(j.Where, j.Scope, cacheBytes, func(err error, _ index.Scope) { fail(err) })
	defer tables.Close()
	var group errgroup.Group
	group.SetLimit(j.Threads)
	for number := range tasks {
		group.Go(func() error {
			if err := task(ctx, newChecker(j.Where, tables), number); err != nil {
				fail(err)
			}
			return nil
		})
	}
	_ = group.Wait() // faults go through fail, which keeps the first
	return context.Cause(ctx)
}

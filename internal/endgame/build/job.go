// Package build makes endgame tables: it plans the work, shares it among
// threads and machines, and keeps what is done safe on disk.
package build

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/memory"
	"github.com/kelso-checkers/kelso/internal/system/progress"
	"github.com/kelso-checkers/kelso/internal/system/shard"
)

// Job says which tables to build, and how. The threads, the memory and the shard change no byte of them.
type Job struct {
	Where   store.Location
	Scope   index.Scope
	Threads int
	// Memory bounds the bytes in use. Zero suits the machine.
	Memory int64
	// Shard, if it is one of several, makes the build share its folder with the others.
	Shard shard.Shard
	// DryRun only states the disk and memory needed.
	DryRun bool
	// OnProgress, if not nil, is called many times a second, one call at a time. It must be quick.
	OnProgress func(Progress)
}

// Run builds the tables that are missing or damaged, if the machine has room.
// It tells out what that needs and how it ended, and log of its progress.
// When ctx ends it stops within seconds, and the same job later goes on from there.
func (j Job) Run(ctx context.Context, out, log io.Writer) (err error) {
	if j.Where.Dir == store.DefaultDir() {
		if !j.DryRun && j.Shard.Count() == 1 {
			moveOrCopyHome(ctx, log)
		}
		j.Where.Dir = presentHome()
	}
	dir, todo := j.Where.Dir, newPlan(j.Where, j.Scope)
	switch {
	case j.Scope.Pieces < j.Where.FirstOnDisk():
		_, err = fmt.Fprintf(out, "Nothing to build: the tables of up to %d pieces are part of Kelso.\n", j.Where.FirstOnDisk()-1)
		return err
	case todo.splits() == 0:
		_, err = fmt.Fprintf(out, "Nothing to build: the tables of up to %v are complete in %s.\n", j.Scope, dir)
		return err
	}
	if j.Memory, err = todo.budget(j.Threads, j.Memory, int64(memory.Total())); err != nil {
		return err
	}
	fmt.Fprintf(out, "Material splits to build in %s: %d. They need about %s of disk and %s of memory.\n",
		dir, todo.splits(), humanize.Bytes(uint64(todo.diskBytes())), humanize.Bytes(uint64(j.Memory)))
	if err := todo.checkDisk(); err != nil || j.DryRun {
		return err
	}
	start := time.Now()
	if err := j.carryOut(ctx, todo, log); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "The tables of up to %v are complete, after %v.\n", j.Scope, time.Since(start).Round(time.Second))
	if !store.IsDefault(dir) && !j.Where.NoEmbedded {
		_, err = fmt.Fprintf(out, "To use them, set the engine's option EndgamePath to %s.\n", dir)
	}
	return err
}

func (j Job) carryOut(ctx context.Context, todo *plan, log io.Writer) error {
	// The collector gets a lower limit, for the whole program to stay within the bound.
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(j.Memory - programBytes/2))
	work, all := todo.work(), fullPlan(j.Where, j.Scope).work()
	bar := progress.New(log, "building", int64(work))
	defer bar.Close()
	b, start, saved := &builder{plan: todo, Job: j}, time.Now(), 0
	b.onTile = func(s status) {
		bar.Label(s.split.String())
		bar.Set(int64(s.done()))
		if j.OnProgress != nil {
			j.OnProgress(Progress{Done: 1 - float64(work-s.done())/float64(all), Left: s.timeLeft(work, time.Since(start))})
		}
	}
	b.onSplit = func(split index.Split, tally tablefile.Tally) {
		saved++
		bar.Clear()
		fmt.Fprintf(log, "%d/%d %v: %d positions; about %v to go\n", saved, todo.splits(), split, tally.Positions(),
			b.status.timeLeft(work, time.Since(start)).Round(time.Second))
	}
	return b.run(ctx)
}

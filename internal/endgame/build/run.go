package build

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/retro"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/guard"
	"github.com/kelso-checkers/kelso/internal/system/shard"
)

// tablePattern matches the names of tables and their drafts.
const tablePattern = "?k?m-?k?m.*"

// pollEvery is how long a shard waits before it looks again for a split that is ready.
const pollEvery = 250 * time.Millisecond

// builder is a plan being carried out.
type builder struct {
	*plan
	Job
	onTile  func(status)
	onSplit func(index.Split, tablefile.Tally) // when this build has completed its files

	openFiles *openFiles
	cache     *retro.Cache
	pending   []pair
	status    status
}

// run carries out the plan. Each tile is saved as soon as it is generated, so a
// build that is stopped in any way loses little more than those in hand.
func (b *builder) run(ctx context.Context) error {
	var files guard.Guard
	defer files.Close()
	if err := claimFolder(&files, b.where.Dir, b.Shard); err != nil {
		return err
	}
	b.openFiles, b.pending = newOpenFiles(b.where), slices.Clone(b.pairs)
	defer b.openFiles.close()
	b.cache = retro.NewCache(b.openFiles.tile)
	for len(b.pending) > 0 {
		took, err := b.takeOne(ctx)
		if err != nil {
			return err
		}
		if !took {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(pollEvery):
			}
		}
	}
	return nil
}

// claimFolder locks the folder against other builds, unless this one is a shard.
func claimFolder(files *guard.Guard, dir string, part shard.Shard) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return fmt.Errorf("cannot make the endgame folder: %w", err)
	}
	if part.Count() > 1 {
		return claimShard(files, dir, part)
	}
	_, err := files.ClaimFolder(dir, tablePattern)
	if errors.Is(err, guard.ErrBusy) {
		return fmt.Errorf("another build is at work in %s", dir)
	}
	return err
}

// claimShard keeps out a second run of the shard. Shards agree through locks alone, so it also tests those.
func claimShard(files *guard.Guard, dir string, part shard.Shard) error {
	name := filepath.Join(dir, fmt.Sprintf(".shard-%d-of-%d", part.Index(), part.Count()))
	if _, err := files.Claim(name); errors.Is(err, guard.ErrBusy) {
		return fmt.Errorf("shard %v is already at work in %s", part, dir)
	} else if err != nil {
		return err
	}
	var rival guard.Guard
	defer rival.Close()
	if _, err := rival.Claim(name); !errors.Is(err, guard.ErrBusy) {
		return fmt.Errorf("shards need file locks, and the file system of %s has none", dir)
	}
	return nil
}

// takeOne completes a pair that is ready and that nobody is at, and reports whether there was one.
func (b *builder) takeOne(ctx context.Context) (took bool, err error) {
	ready := slices.DeleteFunc(slices.Clone(b.pending), func(p pair) bool { return slices.ContainsFunc(b.pending, p.leadsTo) })
	// Shards begin with different pairs, but take any. So none waits for one that has not started.
	first := (b.Shard.Index() - 1) * len(ready) / b.Shard.Count()
	for _, p := range slices.Concat(ready[first:], ready[:first]) {
		if err := b.complete(ctx, p); !errors.Is(err, guard.ErrBusy) {
			b.pending = slices.DeleteFunc(b.pending, func(other pair) bool { return other == p })
			return true, err
		}
	}
	return false, nil
}

func (b *builder) complete(ctx context.Context, p pair) error {
	var files guard.Guard
	defer files.Close()
	j := &pairJob{builder: b, pair: p}
	if err := j.claim(&files); err != nil {
		return err
	}
	if b.status.split = p.Split; b.sound(p) {
		b.status.shared += p.work()
		b.onTile(b.status)
		return nil
	}
	defer j.close()
	if err := j.resume(&files); err != nil {
		return err
	}
	if err := j.generate(ctx); err != nil {
		return err
	}
	return j.install()
}

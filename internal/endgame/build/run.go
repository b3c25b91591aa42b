package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/atomicfile"
)

// Observer follows a build. Both functions must be set.
type Observer struct {
	// Progress is told the split in hand, and how many of [Plan.Places] are done.
	Progress func(split index.Split, done uint64)
	// Saved is told of each split whose files are complete.
	Saved func(split index.Split, tally tablefile.Tally)
}

// Run carries out the plan. Each split is saved as soon as it is solved, so a
// build that is stopped in any way loses only the one in hand.
func (p *Plan) Run(ctx context.Context, observer Observer) error {
	lock, err := claim(p.where.Dir)
	if err != nil {
		return err
	}
	defer lock.Close()
	loaded := make(shelf)
	var done uint64
	for _, split := range p.splits {
		if err := p.load(loaded, dependencies(split)); err != nil {
			return err
		}
		runtime.GC() // so that the last split's memory serves for this one
		err := p.build(ctx, split, loaded, observer, func(share float64) {
			observer.Progress(split, done+uint64(share*float64(places(split))))
		})
		if err != nil {
			return err
		}
		done += places(split)
	}
	return nil
}

// claim makes a folder, locks it against other builds, and clears away the
// half-written files of one that was killed.
func claim(dir string) (*flock.Flock, error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, fmt.Errorf("cannot make the endgame folder: %w", err)
	}
	lock := flock.New(filepath.Join(dir, ".lock"))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, fmt.Errorf("cannot write to the endgame folder: %w", err)
	case !locked:
		return nil, fmt.Errorf("another build is at work in %s", dir)
	}
	entries, _ := os.ReadDir(dir) // leftovers only waste space
	for _, entry := range entries {
		name := entry.Name()
		if partial, _ := filepath.Match(".?k?m-?k?m.*", name); partial && strings.HasSuffix(name, ".tmp") {
			_ = os.Remove(filepath.Join(dir, name))
		}
	}
	return lock, nil
}

// shelf holds whole tables of values in memory.
type shelf map[index.Split][]*tablefile.Block

func (s shelf) block(split index.Split, number int) *tablefile.Block { return s[split][number] }

// load makes the shelf hold the given splits and no others.
func (p *Plan) load(loaded shelf, splits []index.Split) error {
	kept := make(shelf)
	for _, split := range splits {
		kept[split] = loaded[split]
	}
	clear(loaded)
	for split, blocks := range kept {
		if blocks == nil {
			var err error
			if blocks, err = p.readValues(split); err != nil {
				return err
			}
		}
		loaded[split] = blocks
	}
	return nil
}

func (p *Plan) readValues(split index.Split) ([]*tablefile.Block, error) {
	file, err := p.where.Open(tablefile.ID{Kind: tablefile.Values, Split: split})
	if err != nil {
		return nil, err
	}
	defer file.Close()
	blocks := make([]*tablefile.Block, file.Blocks())
	for number := range blocks {
		if blocks[number], err = file.Values(number); err != nil {
			return nil, err
		}
	}
	return blocks, nil
}

func (p *Plan) build(ctx context.Context, split index.Split, loaded shelf, observer Observer, progress func(share float64)) error {
	pair := newPair(split)
	for _, d := range pair.drafts() {
		for number := range d.values {
			loaded[d.split] = append(loaded[d.split], &d.values[number])
		}
	}
	if err := pair.solve(ctx, loaded.block, p.threads, progress); err != nil {
		return err
	}
	for _, d := range pair.drafts() {
		if err := p.save(ctx, d); err != nil {
			return err
		}
		observer.Saved(d.split, d.tally)
	}
	return nil
}

func (p *Plan) save(ctx context.Context, d *draft) error {
	write := func(table *tablefile.Table, err error) error {
		if err != nil {
			return err
		}
		return atomicfile.Write(filepath.Join(p.where.Dir, table.ID.FileName()), table.Write)
	}
	if err := write(tablefile.PackValues(ctx, d.split, d.tally, d.values, p.threads)); err != nil || d.distances == nil {
		return err
	}
	return write(tablefile.PackDistances(ctx, d.split, d.tally, d.distances, p.threads))
}

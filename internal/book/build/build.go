// Package build grows an opening book with the engine's own searches.
//
// It works in rounds: choose the positions that games are likeliest to reach,
// search them in parallel, and back the values up. No search knows of another,
// so the book does not depend on the number of threads.
package build

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

const (
	// A round adds a small share of the book, so that its choices rest on fresh values.
	roundShare, smallestRound = 64, 8
	saveInterval              = 30 * time.Second
)

// Config describes a build.
type Config struct {
	// Path is the book's file. If it exists, the build goes on from it.
	Path string
	// Base, if not nil, is a book whose positions are taken in. It is not changed.
	Base     *bookfile.Contents
	Openings *Openings
	// Positions is the size at which to stop.
	Positions int
	// Nodes is the effort for each new position.
	Nodes   uint32
	Threads int
	// Progress, if not nil, is told the book's size as it grows, by one goroutine at a time.
	Progress func(positions int)
	// Saved, if not nil, is told the book's size whenever a part has been saved on the way.
	Saved func(positions int)
}

// Summary tells what a build has left in the file.
type Summary struct {
	Positions int
	// Searched is how many of them this build searched.
	Searched int
	// Missing is how many of the openings' own positions are still left out.
	Missing int
}

type builder struct {
	Config
	file     *guard.File
	graph    *graph
	network  string
	searched int
}

// Run grows the book until it is large enough, has nowhere to grow, or ctx ends.
// In each case the file holds every search that was finished.
func Run(ctx context.Context, config Config) (Summary, error) {
	var files guard.Guard
	defer files.Close()
	file, err := files.Claim(config.Path)
	if err != nil {
		return Summary{}, err
	}
	b := &builder{Config: config, file: file}
	if err := b.resume(); err != nil {
		return Summary{}, err
	}
	// A file that cannot be written should be found out before the work, not after.
	if err := b.save(); err != nil {
		return Summary{}, err
	}
	if err := b.grow(ctx); err != nil {
		return Summary{}, err
	}
	return Summary{len(b.graph.entries), b.searched, b.Openings.missing(b.graph)}, b.save()
}

// resume starts the graph from the file and the base. Where both have a
// position, the longer search is kept.
func (b *builder) resume() error {
	saved, err := bookfile.Load(b.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var entries []bookfile.Entry
	for _, source := range []*bookfile.Contents{saved, b.Base} {
		if source != nil {
			entries = append(entries, source.Entries...)
			b.credit(source.Network)
		}
	}
	slices.SortStableFunc(entries, func(a, b bookfile.Entry) int {
		return cmp.Or(bookfile.Compare(a.Position, b.Position), cmp.Compare(b.Nodes, a.Nodes))
	})
	b.graph = newGraph(slices.CompactFunc(entries, func(a, b bookfile.Entry) bool { return a.Position == b.Position }))
	return nil
}

// credit adds to the list of networks that have searched the book.
func (b *builder) credit(networks string) {
	names := strings.FieldsFunc(b.network+","+networks, func(r rune) bool { return r == ',' })
	slices.Sort(names)
	b.network = strings.Join(slices.Compact(names), ",")
}

func (b *builder) save() error {
	return b.file.ReplaceBytes((&bookfile.Contents{Network: b.network, Entries: b.graph.entries}).Encode())
}

func (b *builder) grow(ctx context.Context) error {
	tables := endgame.Open(endgame.Config{})
	defer tables.Close()
	var examiners []*examiner
	lastSave := time.Now()
	for size := len(b.graph.entries); size < b.Positions && ctx.Err() == nil; size = len(b.graph.entries) {
		wanted := b.graph.mostWanted(b.Openings, min(max(size/roundShare, smallestRound), b.Positions-size))
		if len(wanted) == 0 {
			break
		}
		for len(examiners) < min(b.Threads, len(wanted)) {
			examiners = append(examiners, newExaminer(b.Nodes, tables))
		}
		// A long round is saved on the way, but nothing new is chosen until it ends.
		for len(wanted) > 0 && ctx.Err() == nil {
			wanted = b.search(ctx, examiners, wanted, lastSave.Add(saveInterval))
			if time.Since(lastSave) >= saveInterval {
				if err := b.checkpoint(); err != nil {
					return err
				}
				lastSave = time.Now()
			}
		}
	}
	return nil
}

func (b *builder) checkpoint() error {
	err := b.save()
	if err == nil && b.Saved != nil {
		b.Saved(len(b.graph.entries))
	}
	return err
}

// search adds the wanted positions to the graph, and returns those that it had
// not begun by the deadline.
func (b *builder) search(ctx context.Context, examiners []*examiner, wanted []candidate, deadline time.Time) []candidate {
	var (
		workers sync.WaitGroup
		mu      sync.Mutex
		found   []bookfile.Entry
	)
	queue := make(chan candidate)
	for _, x := range examiners {
		workers.Go(func() {
			for c := range queue {
				// A search that was cut short is not the one that the entry would claim.
				if entry := x.examine(ctx, c); ctx.Err() == nil {
					mu.Lock()
					if found = append(found, entry); b.Progress != nil {
						b.Progress(len(b.graph.entries) + len(found))
					}
					mu.Unlock()
				}
			}
		})
	}
	for ; len(wanted) > 0 && ctx.Err() == nil && time.Now().Before(deadline); wanted = wanted[1:] {
		queue <- wanted[0]
	}
	close(queue)
	workers.Wait()
	if len(found) > 0 {
		b.graph.add(found)
		b.searched += len(found)
		b.credit(eval.Network())
	}
	return wanted
}

// Package build grows and checks an opening book with the engine's own searches.
//
// Both work in rounds: choose the positions that matter most, search them in
// parallel, and back the values up. No search knows of another, so the book
// does not depend on the number of threads.
package build

import (
	"context"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/system/shard"
)

const saveInterval = 30 * time.Second

// Config describes a build or a check.
type Config struct {
	// Path is the book's file. If it exists, the job goes on from it.
	Path string
	// Base, if not nil, is a book whose positions are taken in. It is not changed.
	Base     *bookfile.Contents
	Openings *Openings
	// Positions is the size at which a build stops, or the number that a check ranks highest.
	Positions int
	// Nodes is the effort for each position that is searched.
	Nodes   uint32
	Threads int
	// Shard is the share of the work to do. [Merge] joins the files of all shares.
	Shard shard.Shard
	// Progress, if not nil, is told how many positions have been searched, by one goroutine at a time.
	Progress func(searched int)
	// Saved, if not nil, is told the same whenever a part has been saved on the way.
	Saved func(searched int)
}

// owns deals positions to the shards.
func (c *Config) owns(p board.Position) bool { return c.Shard.Owns(int(p.Hash() >> 33)) }

// job searches positions into a draft.
type job struct {
	Config
	*draft
	searched int
}

// work searches round after round, until next wants nothing or ctx ends. The
// file then holds every search that was finished.
func (j *job) work(ctx context.Context, next func() []candidate) error {
	tables := endgame.Open(endgame.Config{})
	defer tables.Close()
	var searchers []*entrySearcher
	lastSave := time.Now()
	for ctx.Err() == nil {
		wanted := next()
		if len(wanted) == 0 {
			break
		}
		for len(searchers) < min(j.Threads, len(wanted)) {
			searchers = append(searchers, newEntrySearcher(j.Nodes, tables))
		}
		// A long round is saved on the way, but nothing new is chosen until it ends.
		for len(wanted) > 0 && ctx.Err() == nil {
			wanted = j.search(ctx, searchers, wanted, lastSave.Add(saveInterval))
			if time.Since(lastSave) >= saveInterval {
				if err := j.checkpoint(); err != nil {
					return err
				}
				lastSave = time.Now()
			}
		}
	}
	return j.save()
}

func (j *job) checkpoint() error {
	err := j.save()
	if err == nil && j.Saved != nil {
		j.Saved(j.searched)
	}
	return err
}

// search adds the wanted positions to the graph, and returns those that it had
// not begun by the deadline.
func (j *job) search(ctx context.Context, searchers []*entrySearcher, wanted []candidate, deadline time.Time) []candidate {
	var (
		workers sync.WaitGroup
		mu      sync.Mutex
		found   []bookfile.Entry
	)
	queue := make(chan candidate)
	for _, x := range searchers {
		workers.Go(func() {
			for c := range queue {
				// A search that was cut short is not the one that the entry would claim.
				if entry := x.search(ctx, c); ctx.Err() == nil {
					mu.Lock()
					if found = append(found, entry); j.Progress != nil {
						j.Progress(j.searched + len(found))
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
		j.graph.add(found)
		j.searched += len(found)
		j.credit(eval.Network())
	}
	return wanted
}

// Package build grows and checks an opening book with the engine's own searches.
//
// Both work in rounds: choose the positions that matter most, search them in
// parallel, and back the values up. No search knows of another, so the book
// does not depend on the number of threads.
package build

import (
	"context"
	"sync"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/system/shard"
)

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
	*Draft
	searched int
}

// work searches round after round with the book's own search, until next wants nothing or ctx ends.
func (j *job) work(ctx context.Context, next func() []candidate) (err error) {
	tables := endgame.Open(endgame.Config{})
	defer tables.Close()
	work := Work{Progress: j.Progress, Saved: j.Saved, Next: func() (wanted []Wanted) {
		for _, c := range next() {
			wanted = append(wanted, Wanted{c.position, c.ply})
		}
		return wanted
	}}
	for range j.Threads {
		// A small job never needs the memory of every thread.
		searcher := sync.OnceValue(func() *entrySearcher { return newEntrySearcher(j.Nodes, tables) })
		work.Searchers = append(work.Searchers, func(ctx context.Context, p board.Position) bookfile.Entry { return searcher().search(ctx, p) })
	}
	j.searched, err = j.Grow(ctx, work)
	return err
}

package build

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// A round adds a small share of the book, so that its choices rest on fresh values.
const roundShare, smallestRound = 64, 8

// Summary tells what a build has left in the file.
type Summary struct {
	Positions int
	// Searched is how many of them this build searched.
	Searched int
	// Missing is how many of the openings' own positions are still left out.
	Missing int
}

// Size returns the positions at which a build stops. A shard adds only its share to the base.
func (c *Config) Size() int {
	base := 0
	if c.Base != nil {
		base = min(c.Base.Len(), c.Positions)
	}
	return base + (c.Positions-base+c.Shard.Count()-c.Shard.Index())/c.Shard.Count()
}

// mayGrow reports whether a build may go on from one position to another. The
// positions at the edge of the base are dealt out, and with each goes all that
// grows from it. from is the zero Position for one of the openings' own.
func (c *Config) mayGrow(from, to board.Position) bool {
	inBase := func(p board.Position) bool { return c.Base != nil && c.Base.Find(p) != nil }
	return c.owns(to) || inBase(to) || from != (board.Position{}) && !inBase(from)
}

// Run grows the book until it is large enough, has nowhere to grow, or ctx ends.
// It first tells begin how many positions are to be added.
func Run(ctx context.Context, config Config, begin func(positions int)) (Summary, error) {
	var files guard.Guard
	defer files.Close()
	d, err := OpenDraft(&files, config.Path, config.Base)
	if err != nil {
		return Summary{}, err
	}
	j := &job{Config: config, Draft: d}
	begin(max(j.Size()-len(j.graph.entries), 0))
	err = j.work(ctx, func() []candidate {
		size := len(j.graph.entries)
		if size >= j.Size() {
			return nil
		}
		return j.graph.forecast(j.Openings, j.mayGrow).mostWanted(min(max(size/roundShare, smallestRound), j.Size()-size))
	})
	return Summary{len(j.graph.entries), j.searched, j.Openings.missing(j.graph, j.owns)}, err
}

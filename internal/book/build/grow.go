package build

import (
	"context"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

// The wait between saves doubles from the first to the longest.
const firstSaveWait, longestSaveWait = time.Second, 30 * time.Second

// Wanted is a position to search, and the plies of the game that leads to it.
type Wanted struct {
	Position board.Position
	Ply      uint8
}

// Searcher makes a position's entry, but for its ply. It returns soon after ctx ends.
type Searcher func(ctx context.Context, p board.Position) bookfile.Entry

// Work says how a draft is to grow. Its other functions are called on the goroutine of [Draft.Grow].
type Work struct {
	// Searchers has one for each thread.
	Searchers []Searcher
	// Next chooses the positions of a round, or none to end the work.
	Next func() []Wanted
	// Progress and Saved are as in [Config].
	Progress, Saved func(searched int)
}

// growth is a [Work] under way.
type growth struct {
	Work
	draft           *Draft
	found           []bookfile.Entry // not yet in the graph
	searched, saved int
	saveWait        time.Duration
	saveTimer       *time.Timer
}

// Grow searches round after round, until no more is wanted or ctx ends. The file
// then holds every search that was finished, and on the way all but the last half minute's.
func (d *Draft) Grow(ctx context.Context, work Work) (searched int, err error) {
	g := &growth{Work: work, draft: d, saveWait: firstSaveWait, saveTimer: time.NewTimer(firstSaveWait)}
	defer g.saveTimer.Stop()
	for ctx.Err() == nil {
		wanted := work.Next()
		if len(wanted) == 0 {
			break
		}
		if err := g.round(ctx, wanted); err != nil {
			return g.searched, err
		}
	}
	return g.searched, d.save()
}

// round saves on the way, however long the searches that are still running take.
func (g *growth) round(ctx context.Context, wanted []Wanted) error {
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	queue, results := make(chan Wanted, len(wanted)), make(chan *bookfile.Entry, len(wanted))
	for _, w := range wanted {
		queue <- w
	}
	close(queue)
	for _, searcher := range g.Searchers[:min(len(g.Searchers), len(wanted))] {
		workers.Go(func() {
			for w := range queue {
				results <- searcher.finish(ctx, w)
			}
		})
	}
	for due := len(wanted); due > 0; {
		select {
		case entry := <-results:
			due--
			g.keep(entry)
		case <-g.saveTimer.C:
			if err := g.checkpoint(); err != nil {
				return err
			}
		}
	}
	g.addFound()
	return nil
}

// finish returns nil for a search that was cut short, which is not the one that its entry would claim.
func (search Searcher) finish(ctx context.Context, w Wanted) *bookfile.Entry {
	if ctx.Err() != nil {
		return nil
	}
	entry := search(ctx, w.Position)
	if entry.Ply = w.Ply; ctx.Err() != nil {
		return nil
	}
	return &entry
}

func (g *growth) keep(entry *bookfile.Entry) {
	if entry == nil {
		return
	}
	g.found = append(g.found, *entry)
	if g.searched++; g.Progress != nil {
		g.Progress(g.searched)
	}
}

func (g *growth) addFound() {
	if len(g.found) > 0 {
		g.draft.graph.add(g.found)
		g.draft.credit(eval.Network())
		g.found = nil
	}
}

func (g *growth) checkpoint() error {
	g.saveWait = min(2*g.saveWait, longestSaveWait)
	defer g.saveTimer.Reset(g.saveWait)
	if g.saved == g.searched {
		return nil
	}
	g.addFound()
	err := g.draft.save()
	if g.saved = g.searched; err == nil && g.Saved != nil {
		g.Saved(g.searched)
	}
	return err
}

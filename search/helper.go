package search

import "time"

// An idle worker spins: giving way to the Go scheduler would wake other system
// threads, and cost more than the work that it waits for.
const (
	looksPerCheck = 64
	// After so many looks, a fraction of a millisecond, whoever has the work may be waiting for this core.
	looksBeforeSleep = 1 << 15
	idleSleep        = 50 * time.Microsecond
)

// serve is all that a helper does.
func (w *worker) serve() {
	for idle := 0; !w.job.stop.Load(); {
		idle = w.help(nil, idle)
	}
}

// help joins a split if one is open, and returns how many looks in a row have
// found none. A worker that awaits the helpers of its own split may only join
// one beneath that, so that it is free as soon as they are done.
func (w *worker) help(awaited *split, idle int) int {
	if s := w.findSplit(awaited); s != nil {
		w.copyPath(s, awaited)
		ruleDraws := w.ruleDraws
		w.stopped = false
		w.work(s)
		w.ruleDraws = ruleDraws
		w.publishCounts()
		s.helpers.Add(-1)
		return 0
	}
	if idle++; idle%looksPerCheck == 0 {
		if w.checkLimits(); idle >= looksBeforeSleep {
			time.Sleep(idleSleep)
		}
	}
	return idle
}

// findSplit looks at the next worker's path, and becomes a helper of the open
// split that is nearest to the root, since that has the most work in it.
func (w *worker) findSplit(awaited *split) *split {
	w.neighbour = (w.neighbour + 1) % len(w.job.workers)
	other := w.job.workers[w.neighbour]
	for i := range other.splitCount.Load() {
		s := &other.splits[i]
		if !s.open.Load() {
			continue
		}
		// Once the helper is counted, a split that is still open cannot be used again.
		if s.helpers.Add(1); s.open.Load() && s.under(awaited) && !s.settled() {
			return s
		}
		s.helpers.Add(-1)
	}
	return nil
}

// copyPath takes the owner's steps that a search looks back at: those that can
// repeat, and the last two. A waiting worker already has those down to its own split.
func (w *worker) copyPath(s, awaited *split) {
	last := s.node.ply
	first := max(last-max(s.owner.stack[last].quiet, 1), 0)
	if awaited == nil {
		w.style = s.owner.style
	} else {
		first = max(first, awaited.node.ply+1)
	}
	for ply := first; ply <= last; ply++ {
		w.stack[ply].step = s.owner.stack[ply].step
	}
}

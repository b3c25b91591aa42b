package solve

import (
	"math"
	"slices"
	"sync"
)

const (
	// A turn is about a millisecond, and less early in a search. Its length is also
	// bounded in pauses, which come sooner where the tables make nodes slow.
	shortestTurn, longestTurn, turnsAtLeast = 64, 4096, 32
	pausesPerTurn                           = 16
	// simulatedTurn is short, so that threads repeat each other's work as real ones do.
	simulatedTurn = 64
)

// seat is one of the copies of a part, counted from 0. The zero seat is the leader's.
type seat struct {
	part part
	copy int
}

// task is the work of one seat. It is a coroutine, which any thread may resume
// for a turn. The leader's alone is not: it lends its thread from within its pauses.
type task struct {
	seat
	*coroutine // nil for the leader

	busy, done    bool
	spent, length uint64 // of this turn
	pauses        int
}

// rota decides whose turn is next, by deficit round robin.
type rota struct {
	leader  *task
	tasks   [parts][]*task
	weights [parts]float64
	// credit is how many nodes each part is behind its share.
	credit [parts]float64
	spent  [parts]uint64 // in all
	// full marks the parts of which a copy has run to its end, as another would.
	full [parts]bool
	// turnEnded wakes the threads that have no work.
	turnEnded sync.Cond
}

// begin seats the leader, and starts the other threads.
func (e *effort) begin() {
	e.turnEnded.L = &e.mu
	e.leader = &task{busy: true, length: shortestTurn}
	e.tasks[play] = []*task{e.leader}
	e.weights, e.full[play] = e.shares(), e.alone && e.job.Limits.Mate == 0
	for range e.job.Threads - 1 {
		if !e.Simulate {
			e.threads.Go(func() {
				for t, more := e.pick(false); more; t, more = e.pick(false) {
					e.takeTurn(t)
				}
			})
		}
	}
}

// dismiss stops the other threads, and unwinds every task.
func (e *effort) dismiss() {
	e.mu.Lock()
	e.stop()
	e.turnEnded.Broadcast()
	e.mu.Unlock()
	e.threads.Wait()
	for _, tasks := range e.tasks {
		for _, t := range tasks {
			if t.coroutine != nil {
				t.cancel()
			}
		}
	}
}

func (e *effort) retire(p part) {
	e.full[p] = true
	for _, t := range e.tasks[p] {
		t.done = true
	}
}

func (e *effort) solversAreLive() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	for p := wideAttack; p <= deepCounter; p++ {
		if e.weights[p] > 0 && !e.full[p] {
			return true
		}
	}
	return false
}

// goesOn counts some work, and reports whether the task's turn has room for more.
func (t *task) goesOn(nodes uint64) bool {
	t.spent, t.pauses = t.spent+nodes, t.pauses+1
	return t.spent < t.length && t.pauses < pausesPerTurn
}

func (e *effort) pauseLeader(nodes, tableHits uint64) uint64 {
	t, left := e.leader, e.count(nodes, tableHits)
	if e.job.Threads == 1 && e.nodes.Load() < e.longFrom {
		return min(left, e.longFrom-e.nodes.Load())
	}
	if left > 0 && !t.goesOn(nodes) {
		for e.endTurn(t, false); !t.busy; {
			if !e.lend() {
				return 0
			}
		}
		e.reportNews()
	}
	return min(e.left(), max(t.length-min(t.spent, t.length), 1))
}

// lend gives out one turn of the calling thread, and of each simulated one. It
// reports whether the search goes on.
func (e *effort) lend() bool {
	first, more := e.pick(true)
	turns := []*task{first}
	for e.Simulate && len(turns) < e.job.Threads {
		t, _ := e.pick(false)
		turns = append(turns, t)
	}
	for _, t := range turns {
		e.takeTurn(t)
	}
	return more
}

// takeTurn leaves the leader's to the caller.
func (e *effort) takeTurn(t *task) {
	if t != nil && t != e.leader {
		e.endTurn(t, !t.resume())
	}
}

// endTurn charges a part for a turn, and shares out as much credit among all.
func (e *effort) endTurn(t *task, done bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	t.busy, t.done, e.full[t.part] = false, t.done || done, e.full[t.part] || done
	e.spent[t.part] += t.spent
	e.weights = e.shares()
	shares := e.liveShares()
	for p, share := range shares {
		e.credit[p] += float64(share * float64(t.spent+1)) // rounded, so that no CPU fuses the two
	}
	e.credit[t.part] -= float64(t.spent + 1)
	// A part that had to wait, or had threads to itself, does not make up for all of that.
	for p := range e.credit {
		e.credit[p] = min(max(e.credit[p], -turnsAtLeast*longestTurn), turnsAtLeast*longestTurn)
	}
	if e.nodes.Load() >= e.longFrom {
		e.lengthen()
	}
	e.turnEnded.Broadcast()
}

// liveShares returns the weights of the parts that have work, as fractions.
func (e *effort) liveShares() (shares [parts]float64) {
	total := 0.0
	for p, weight := range e.weights {
		if !e.full[p] || slices.ContainsFunc(e.tasks[p], func(t *task) bool { return !t.done }) {
			shares[p], total = weight, total+weight
		}
	}
	for p := range shares {
		if total > 0 {
			shares[p] /= total
		}
	}
	return shares
}

// pick starts a turn, and reports whether the search goes on. If no seat is
// free, it returns no task once another turn has ended, which may free one.
func (e *effort) pick(mayLead bool) (t *task, more bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.over() {
		return nil, false
	}
	if at, found := e.neediest(mayLead); found {
		return e.startTurn(at), true
	}
	if e.Simulate || mayLead && !e.othersAreBusy() {
		return nil, false
	}
	e.turnEnded.Wait()
	return nil, true
}

func (e *effort) othersAreBusy() bool {
	return slices.ContainsFunc(slices.Concat(e.tasks[:]...), func(t *task) bool { return t.busy && t != e.leader })
}

// neediest returns a seat of the part that is furthest behind its share. Copies
// repeat some of each other's work, so a part gets more than its share of the
// threads only when they would be idle.
func (e *effort) neediest(mayLead bool) (best seat, found bool) {
	bestClaim := math.Inf(-1)
	for p, share := range e.liveShares() {
		at, free := e.freeSeat(part(p), mayLead)
		claim := e.credit[p]
		if fair := max(math.Round(share*float64(e.job.Threads)), 1); float64(at.copy) >= fair {
			claim = -1e9 * float64(at.copy+1) / share
		}
		if free && share > 0 && claim > bestClaim {
			best, bestClaim = at, claim
		}
	}
	return best, !math.IsInf(bestClaim, -1)
}

func (e *effort) startTurn(at seat) *task {
	if at.copy == len(e.tasks[at.part]) {
		e.tasks[at.part] = append(e.tasks[at.part], e.newTask(at))
	}
	t := e.tasks[at.part][at.copy]
	t.busy, t.spent, t.pauses, t.length = true, 0, 0, min(max(e.nodes.Load()/turnsAtLeast, shortestTurn), longestTurn)
	if e.Simulate {
		t.length = simulatedTurn
	}
	return t
}

// freeSeat returns the first copy of a part that could take a turn. It may be a new one.
func (e *effort) freeSeat(p part, mayLead bool) (at seat, free bool) {
	for _, t := range e.tasks[p] {
		if !t.busy && !t.done && (mayLead || t != e.leader) {
			return t.seat, true
		}
	}
	return seat{p, len(e.tasks[p])}, !e.full[p]
}

func (e *effort) newTask(at seat) *task {
	t, work := &task{seat: at}, e.work(at)
	t.coroutine = newCoroutine(func(yield func() bool) {
		work(func(nodes, tableHits uint64) uint64 {
			if e.count(nodes, tableHits) == 0 || !t.goesOn(nodes) && !yield() {
				return 0
			}
			return min(e.left(), t.length-t.spent)
		})
	})
	return t
}

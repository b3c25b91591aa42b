package prove

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

const (
	// forcingPercent is proof-number search's share of the nodes for a draw.
	forcingPercent = 35
	// patience is how much dearer than the next best a move may grow before
	// Black leaves it. Each return means making its moves again.
	patience = 1.2
	// detour makes each ply dearer, so that going round in circles never pays.
	detour = 1.01
	// longestPath bounds the recursion.
	longestPath = 400
)

// branch is a move of a position being searched.
type branch struct {
	record
	position board.Position
	key      uint64
}

// force tries to force the goal from root, until the attempt has spent limit nodes.
func (w *worker) force(root board.Position, limit uint64) bool {
	key := w.key(root)
	r := w.look(root, key)
	for !r.proven() && r.cost < dearest && !w.spent(limit) {
		r = w.descend(root, key, 4*r.cost, limit)
	}
	return r.proven()
}

// look returns a position's record, making one if there is none.
func (w *worker) look(p board.Position, key uint64) record {
	r, found := w.memory.recall(key)
	if !found {
		r = w.estimate(p)
		w.memory.remember(key, r, 0)
	}
	return r
}

// descend is depth-first proof-number search. It works below p for as long as
// the proof looks cheaper than allowance, and returns what it then costs.
func (w *worker) descend(p board.Position, key uint64, allowance cost, limit uint64) record {
	if len(w.path) >= longestPath {
		return record{cost: allowance}
	}
	before, start := w.nodes, len(w.branches)
	w.path = append(w.path, key)
	w.branch(p, allowance)
	var r record
	for {
		var next int
		var share cost
		if p.Turn() == board.Black {
			r, next, share = cheapest(w.branches[start:], allowance/detour)
		} else {
			r, next, share = w.total(w.branches[start:], allowance/detour)
		}
		if r.cost *= detour; r.proven() || r.cost >= min(allowance*0.999, dearest) || w.spent(limit) {
			break
		}
		b := w.branches[start+next]
		found := w.descend(b.position, b.key, max(share, b.cost*detour), limit)
		w.branches[start+next].record = found
	}
	w.path, w.branches = w.path[:len(w.path)-1], w.branches[:start]
	// Another thread may have finished the proof meanwhile.
	if known, found := w.memory.recall(key); found && known.proven() {
		return known
	}
	w.memory.remember(key, r, w.nodes-before)
	return r
}

// branch lists the moves of p, up to one that settles it. A return to a
// position on the path is no progress, and is priced out of reach.
func (w *worker) branch(p board.Position, allowance cost) {
	var room [stepRoom]board.Move
	for _, m := range p.AppendMoves(room[:0]) {
		b := branch{position: w.play(p, m)}
		b.key = w.key(b.position)
		b.record = w.look(b.position, b.key)
		if !b.proven() && p.Reversible(m) && slices.Contains(w.path, b.key) {
			b.cost = max(b.cost, 4*allowance)
		}
		w.branches = append(w.branches, b)
		if p.Turn() == board.Black && b.proven() || p.Turn() == board.White && b.cost == impossible() {
			return
		}
	}
}

// cheapest sums up Black's moves, of which one must be proven. It also returns
// the move to work on, and its allowance.
func cheapest(branches []branch, allowance cost) (r record, next int, share cost) {
	r.cost = impossible()
	second := r.cost
	for i, b := range branches {
		if b.cost < r.cost {
			r, next, second = b.record, i, r.cost
		} else {
			second = min(second, b.cost)
		}
	}
	r.plies = min(r.plies+1, endless)
	return r, next, min(allowance, second*patience)
}

// total is [cheapest] for White's moves, which must all be proven. The dearest
// comes first, as the likeliest to fail. Further threads each have a taste of
// their own, and so divide the moves among them.
func (w *worker) total(branches []branch, allowance cost) (r record, next int, share cost) {
	var highest cost
	for i, b := range branches {
		r.cost, r.plies = r.cost+b.cost, max(r.plies, min(b.plies+1, endless))
		if appeal := b.cost * cost(uint64(1)<<(b.key*uint64(w.number)>>61)); appeal > highest {
			next, highest = i, appeal
		}
	}
	if highest > 0 {
		share = branches[next].cost + allowance - r.cost
	}
	return r, next, share
}

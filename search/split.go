package search

import (
	"slices"
	"sync/atomic"

	"github.com/kelso-checkers/kelso/board"
)

const (
	noWinner  = -1
	cacheLine = 64
	// winnerMerit is above any history score, so that a move is tried next and not reduced.
	winnerMerit = 1 << 20
)

// split is a node whose moves will probably all have to be refuted, as in Young
// Brothers Wait. Its owner
// offers them to idle workers, its helpers. The window is fixed, and the first
// move to beat it ends the split: the owner then searches that move as usual.
type split struct {
	// The owner writes these only while the split is closed and has no helpers.
	node   node
	moves  []board.Move
	order  order
	owner  *worker
	parent *split // the split for which the owner is working, or nil

	winner atomic.Int32 // the number of a move that beat alpha
	_      [cacheLine]byte

	open      atomic.Bool
	next      atomic.Int32 // the number of the first move that nobody has taken
	helpers   atomic.Int32
	ruleBound atomic.Bool // a helper's score rests on a draw by rule
	// scores has -infinity for a move that was not finished. Each is written by whoever took the move.
	scores [maxMoves]Score
	_      [cacheLine]byte
}

// splittable reports whether to share a node's moves from number on. Most nodes
// cut off at their first move, so that is searched alone, unless the node failed low before.
func (n *node) splittable(number, moves int) bool {
	return (number > 0 || !n.principal && n.known.bound() == atMost) && number < moves-1 && moves <= maxMoves
}

// share divides the moves of a node, if that promises to pay.
func (w *worker) share(n *node, moves []board.Move, o order, first int, best Score) (order, int, Score) {
	if !n.splittable(first, len(moves)) {
		return o, first, best
	}
	unsorted := first
	if len(o) < len(moves) {
		unsorted, o = len(o), w.completeOrder(o, n.ply, moves)
	}
	for number := unsorted; number < len(o); number++ {
		o.pick(number)
	}
	next, best := w.divide(n, moves, o, first, best)
	return o, next, best
}

// shareRoot is share for the first ply, where it reorders the moves themselves.
func (w *worker) shareRoot(n *node, moves []rootMove, first int, best Score) (int, Score) {
	if !n.splittable(first, len(moves)) {
		return first, best
	}
	root, before := &w.stack[0], slices.Clone(moves)
	for i, m := range moves {
		root.moves[i], root.ranks[i] = m.move, int32(i)
	}
	o := order(root.ranks[:len(moves)])
	next, best := w.divide(n, root.moves[:len(moves)], o, first, best)
	for i := range moves {
		place, _ := o.at(i)
		moves[i] = before[place]
	}
	return next, best
}

// divide refutes the moves from o[first] on together with any idle workers, until
// one beats alpha. It leaves the refuted moves first and that one next, and
// returns its number and the best score before it.
func (w *worker) divide(n *node, moves []board.Move, o order, first int, best Score) (int, Score) {
	s := &w.splits[w.splitCount.Load()]
	s.node, s.moves, s.order, s.owner, s.parent = *n, moves, o, w, w.split
	for number := first; number < len(o); number++ {
		s.scores[number] = -infinity
	}
	s.winner.Store(noWinner)
	s.next.Store(int32(first))
	s.open.Store(true)
	w.splitCount.Add(1)

	w.work(s)
	s.open.Store(false)
	for idle := 0; s.helpers.Load() > 0; {
		idle = w.help(s, idle)
	}
	w.splitCount.Add(-1)
	w.stopped = w.interrupted()
	if s.ruleBound.Swap(false) {
		w.ruleDraws++
	}
	return s.gather(first, best)
}

// gather reorders the moves of a split that has ended, as [worker.divide] says.
func (s *split) gather(first int, best Score) (int, Score) {
	o, winner, next := s.order, s.winner.Load(), first
	if winner != noWinner {
		o[winner] = winnerMerit<<placeBits | o[winner]&placeMask
	}
	for number := first; number < len(o); number++ {
		if score := s.scores[number]; score > -infinity && score <= s.node.alpha {
			o[next], o[number] = o[number], o[next]
			next, best = next+1, max(best, score)
		}
	}
	if winner != noWinner {
		o.pick(next)
	}
	return next, best
}

// work takes a split's moves one by one, until there are none or one has beaten alpha.
func (w *worker) work(s *split) {
	outer, n, ruleDraws := w.split, s.node, w.ruleDraws
	for w.split = s; !w.stopped && s.winner.Load() == noWinner; {
		number := int(s.next.Add(1)) - 1
		if number >= len(s.order)-1 {
			s.open.Store(false)
		}
		if number >= len(s.order) {
			break
		}
		place, merit := s.order.at(number)
		w.play(n.ply, s.moves[place])
		score := w.scout(&n, number, merit)
		if w.leave(n.ply + 1); w.stopped {
			break
		}
		if s.scores[number] = score; score > n.alpha {
			s.winner.CompareAndSwap(noWinner, int32(number))
		}
	}
	if w != s.owner && w.ruleDraws != ruleDraws {
		s.ruleBound.Store(true)
	}
	w.split = outer
}

// under reports whether the split is part of the work of another, which nil always is.
func (s *split) under(other *split) bool {
	for s != nil && s != other {
		s = s.parent
	}
	return s == other
}

// settled reports whether a move has beaten alpha here or above, which makes the work here useless.
func (s *split) settled() bool {
	for s != nil && s.winner.Load() == noWinner {
		s = s.parent
	}
	return s != nil
}

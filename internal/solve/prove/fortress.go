package prove

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// A score down to safeScore is safe, and each gradeScore below it is a grade more dangerous.
const safeScore, gradeScore = -50, 30

// fortress grows a plan for Black: one move in each of its positions, against
// every move of White's. When nothing is left to answer, the plan is a proof.
//
// Black puts up with as much danger as White has been shown to force from the
// root, and changes any move that leads to more.
type fortress struct {
	graph
	worker *worker
	root   id
	habits habits
	agenda agenda
	loose  []id
}

func (f *fortress) clear() {
	if len(f.nodes) > 0 {
		f.habits = habits{}
	}
	f.graph.clear()
	f.root = none
}

// build reports whether Black holds the position. It gives up when the
// worker's nodes or the memory are spent, or Black is lost.
func (f *fortress) build(w *worker, position board.Position) bool {
	if f.provide(); f.full() {
		return false
	}
	f.worker = w
	if root := f.find(position); root != f.root {
		f.plant(root)
	}
	for !f.nodes[f.root].settled() && !f.full() && !w.spent(w.limit) {
		next := f.agenda.next()
		if next == none {
			f.conclude()
			break
		}
		f.visit(next)
	}
	return f.tolerance() == held
}

func (f *fortress) tolerance() danger { return f.nodes[f.root].danger }

// plant starts the plan anew from a root. Black's choices so far are kept.
func (f *fortress) plant(root id) {
	f.detach(f.root)
	f.agenda.clear()
	f.root = root
	f.attach(root, heldLeaf)
}

func (f *fortress) conclude() {
	members, closed := f.closure(f.root)
	if !closed {
		f.plant(f.root)
	}
	// The nearest go last, so that a crowded memory keeps the first moves.
	for _, i := range slices.Backward(members) {
		f.hold(&f.nodes[i])
	}
}

func (f *fortress) hold(n *node) {
	n.danger = held
	f.worker.memory.remember(f.worker.key(n.position), record{plies: endless}, shotNodes)
}

// find returns the node of a position, adding one if it is new and unsettled.
func (f *fortress) find(p board.Position) id {
	p = canonical(p)
	slot := f.slot(p)
	if *slot != none {
		return *slot
	}
	n := node{position: p, score: int16(f.worker.judge(p).score), danger: safe}
	switch {
	case n.score == reached:
		return heldLeaf
	case n.score == missed:
		return lostLeaf
	case n.score < safeScore:
		n.danger += 1 + danger((safeScore-n.score)/gradeScore)
	}
	*slot = id(len(f.nodes))
	f.nodes = append(f.nodes, n)
	return *slot
}

// visit brings a node of the plan up to date.
func (f *fortress) visit(i id) {
	n := &f.nodes[i]
	if n.via == none || n.settled() || n.danger > f.tolerance() {
		return
	}
	if n.position.Turn() == board.Black {
		f.defend(i)
	} else if !n.opened() {
		f.attack(i)
	}
	worst := held
	for _, e := range f.edgesOf(n) {
		worst = max(worst, f.nodes[e.to].danger)
	}
	if worst == held || worst > f.tolerance() {
		f.regrade(i, worst)
		return
	}
	for _, e := range f.edgesOf(n) {
		f.attach(e.to, i)
	}
}

// attack lists White's moves. Only those that Black is known to hold are left out.
func (f *fortress) attack(i id) {
	n := &f.nodes[i]
	f.open(n)
	f.habits.add(n.position)
	var room [stepRoom]board.Move
	for _, m := range n.position.AppendMoves(room[:0]) {
		if to := f.find(f.worker.play(n.position, m)); f.nodes[to].danger != held {
			f.link(i, to)
		}
	}
}

// defend gives Black a move, unless it has one that is still tolerable.
func (f *fortress) defend(i id) {
	n, old := &f.nodes[i], none
	if n.opened() {
		if old = f.edgesOf(n)[0].to; f.nodes[old].danger <= f.tolerance() {
			return
		}
	}
	choice := f.choose(n.position)
	f.open(n)
	f.link(i, choice)
	if old != none && f.nodes[old].via == i {
		for _, loose := range f.detach(old) {
			f.agenda.soon = f.appendParents(f.agenda.soon, loose)
		}
	}
}

func (f *fortress) regrade(i id, grade danger) {
	n := &f.nodes[i]
	if n.danger = grade; grade == held {
		f.hold(n)
	}
	if i == f.root {
		f.plant(i) // what was too dangerous may be tolerable now
	} else {
		f.agenda.urgent = f.appendParents(f.agenda.urgent, i)
	}
}

// attach makes a node part of the plan.
func (f *fortress) attach(i, via id) {
	n := &f.nodes[i]
	if n.via != none || n.settled() {
		return
	}
	n.via = via
	if n.opened() || n.position.Turn() == board.White {
		f.agenda.soon = append(f.agenda.soon, i)
	} else {
		f.agenda.ask(i, int(n.score))
	}
}

// detach takes a node out of the plan, with all that is reached through it, and returns them.
func (f *fortress) detach(i id) []id {
	f.nodes[i].via = none
	f.loose = append(f.loose[:0], i)
	for k := 0; k < len(f.loose); k++ {
		for _, e := range f.edgesOf(&f.nodes[f.loose[k]]) {
			if child := &f.nodes[e.to]; child.via == e.from {
				child.via = none
				f.loose = append(f.loose, e.to)
			}
		}
	}
	return f.loose
}

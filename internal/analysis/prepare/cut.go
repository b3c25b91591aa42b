package prepare

import (
	"errors"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

// alternativeCost is what it adds to a line to show another move of the side's beside the recommended one.
const alternativeCost = 5

// cutter takes the cheapest lines of a repertoire, until the tree is full.
type cutter struct {
	*repertoire
	tree   *Tree
	engine *engine.Engine // for refutations, with
	nodes  uint32         // at most so many in a search
	size   int
	open   queue[branch]
	// opened has the one node of each position at which the opponent's replies are shown.
	opened map[board.Position]*node
	added  []*node // by the current attempt
}

// branch is a move that might be added to the tree.
type branch struct {
	from *node
	move board.Move
}

// Tree returns the repertoire in at most size plies, or else the opening and the side's first move.
func (j *Job) Tree(size int) (*Tree, error) {
	positions := j.Size()
	if _, due := j.root(); due && positions == 0 {
		return nil, errors.New("the first position has not been searched, so there is no tree yet: allow more time, or fewer nodes")
	}
	root, r := &node{position: j.Opening.Position()}, j.repertoire()
	t := &Tree{opening: j.Opening, side: j.Side, root: root, solved: r.solved, Plies: j.Opening.Plies(), Nodes: bookfile.Proven, positions: positions, games: j.Games.Count(root.position)}
	c := cutter{repertoire: r, tree: t, engine: j.Engines[0], nodes: min(j.Nodes, playOutNodes), size: size, opened: map[board.Position]*node{}}
	c.goOn(root, c.answer(root), 0)
	// The errors of published play may have a third of the room.
	c.fill(size * 2 / 3)
	c.addPublishedErrors()
	c.fill(size)
	c.finish()
	return t, nil
}

// finish puts the moves that fail last, so that no line goes on with one, and takes stock.
func (c *cutter) finish() {
	t := c.tree
	for _, n := range t.root.all() {
		var holding, failing []*node
		for _, child := range n.children {
			if child.fails {
				failing = append(failing, child)
			} else {
				holding = append(holding, child)
			}
		}
		n.children = append(holding, failing...)
		if e := c.find(n.position); e != nil && len(n.children) > 0 {
			t.Nodes = min(t.Nodes, e.Nodes)
		}
		if n.isPublishedError() {
			t.errors = append(t.errors, n)
		}
	}
	slices.SortStableFunc(t.errors, func(a, b *node) int { return b.played.Games - a.played.Games })
}

func (c *cutter) fill(size int) {
	for b, cost := range c.open.drain {
		var first, last *node
		if c.attempt(func() { first, last = c.addBranch(b) }) && last != nil {
			c.goOn(first, last, cost)
		}
		if c.tree.Plies >= size-1 {
			return
		}
	}
}

// attempt takes back what add has added if that overfills the tree.
func (c *cutter) attempt(add func()) (fits bool) {
	plies := c.tree.Plies
	c.added = nil
	if add(); c.tree.Plies <= c.size {
		return true
	}
	for _, n := range slices.Backward(c.added) {
		n.parent.children = n.parent.children[:len(n.parent.children)-1]
	}
	c.tree.Plies = plies
	return false
}

// addBranch adds a move with what must follow it. Last is nil unless the repertoire goes on from there.
func (c *cutter) addBranch(b branch) (first, last *node) {
	isNew := b.from.child(b.move) == nil
	first = c.add(b.from, b.move)
	if first.fails && isNew {
		c.refute(first)
	}
	if first.fails || b.from.position.Turn() == c.side {
		return first, nil
	}
	return first, c.answer(first)
}

// answer adds the side's moves, and all forced ones, until the opponent has a choice.
func (c *cutter) answer(n *node) *node {
	for c.tree.gameAt(n).Status() == board.InPlay {
		switch moves, e := n.position.Moves(), c.find(n.position); {
		case len(moves) == 1 && (n.position.Turn() == c.side || !c.lacksAnswer(n.position, moves[0])):
			n = c.add(n, moves[0])
		case e != nil && n.position.Turn() == c.side:
			n = c.add(n, c.choice(e).Move)
		default:
			return n
		}
	}
	return n
}

// lacksAnswer reports whether a move leaves the side a choice that has not been searched.
func (c *cutter) lacksAnswer(p board.Position, m board.Move) bool {
	successor, goesOn := bookfile.Reach(p, m)
	return goesOn && successor.Position.Turn() == c.side && c.find(successor.Position) == nil
}

// add returns the node of a move, and makes it if it is new.
func (c *cutter) add(from *node, m board.Move) *node {
	if known := from.child(m); known != nil {
		return known
	}
	n := &node{parent: from, move: m, position: from.position.Play(m), verdict: c.judge(from, m)}
	from.children, c.added = append(from.children, n), append(c.added, n)
	c.tree.Plies++
	return n
}

// goOn queues what may be added to a new line: the side's other moves along it, and the replies at its end.
func (c *cutter) goOn(first, last *node, cost int) {
	for n := last; n != first; n = n.parent {
		if e := c.find(n.parent.position); e != nil && e.Position.Turn() == c.side {
			c.offer(n.parent, c.alternatives(e, n), cost)
		}
	}
	e := c.find(last.position)
	if e == nil || c.ends(e) || c.tree.gameAt(last).Status() != board.InPlay {
		return
	}
	if last.same = c.opened[last.position]; last.same == nil {
		c.opened[last.position] = last
		c.offer(last, c.replies(e), cost)
	}
}

// offer passes over a move that leads to no searched position, and so has no answer.
func (c *cutter) offer(from *node, steps []step, cost int) {
	for _, s := range steps {
		if c.isFollowed(from.position, s.move) {
			c.open.push(branch{from, s.move}, cost+s.cost)
		}
	}
}

// alternatives returns the side's moves that people have played, and the best sound one that nobody has.
func (c *cutter) alternatives(e *bookfile.Entry, recommended *node) []step {
	steps := c.played(e.Position, alternativeCost)
	if len(steps) > 0 && !recommended.untried {
		for _, m := range soundMoves(e) {
			if c.games.isUntried(e.Position, m.Move) {
				return append(steps, step{m.Move, alternativeCost})
			}
		}
	}
	return steps
}

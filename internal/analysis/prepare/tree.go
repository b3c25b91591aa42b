package prepare

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// Tree is a repertoire, cut to a size.
type Tree struct {
	opening *board.Game
	side    board.Color
	root    *node
	solved  bool // as in [repertoire]
	// Plies counts every move that is written, the opening's included.
	Plies int
	// Nodes is the least that any position in it was searched with.
	Nodes uint32
	// positions is how many of the book's lie behind it, and games how many go on from the opening.
	positions, games int
	// errors has the played moves that fail, the most played first.
	errors []*node
}

// node is a move of the tree, and the position after it. At the side's turn the
// first child is the recommended move.
type node struct {
	parent   *node
	children []*node
	move     board.Move
	position board.Position
	verdict
	// same is where the tree goes on from this position, if the line repeats or transposes.
	same *node
	// tail is the end of a refutation, which is shown but not recommended.
	tail []board.Move
}

// moves returns those that lead to the node from the opening.
func (n *node) moves() []board.Move {
	if n.parent == nil {
		return nil
	}
	return append(n.parent.moves(), n.move)
}

func (n *node) descendsFrom(other *node) bool {
	return n.parent != nil && (n.parent == other || n.parent.descendsFrom(other))
}

// isAside reports whether the side has left the repertoire on the way to a node.
func (n *node) isAside(side board.Color) bool {
	if n.parent == nil {
		return false
	}
	return n.parent.position.Turn() == side && n.parent.children[0] != n || n.parent.isAside(side)
}

func (n *node) followsFailure() bool {
	return n.parent != nil && (n.parent.fails || n.parent.followsFailure())
}

func (n *node) child(m board.Move) *node {
	if i := slices.IndexFunc(n.children, func(c *node) bool { return c.move == m }); i >= 0 {
		return n.children[i]
	}
	return nil
}

// all returns the node and all that follow, each before its children.
func (n *node) all() []*node {
	nodes := []*node{n}
	for _, child := range n.children {
		nodes = append(nodes, child.all()...)
	}
	return nodes
}

// gameAt returns the game that ends with a node.
func (t *Tree) gameAt(n *node) *board.Game {
	game := t.opening.Clone()
	for _, m := range n.moves() {
		_ = game.Play(m) // it is legal
	}
	return game
}

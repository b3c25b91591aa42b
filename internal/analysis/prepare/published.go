package prepare

import (
	"slices"

	"github.com/kelso-checkers/kelso/board"
)

// publishedError is a line that people have played, whose last move is the first to fail.
type publishedError struct {
	moves []board.Move
	games int // that played that move
}

// publishedErrors follows the games for as far as the book has searched them, on
// the repertoire or off it. The most played errors come first, and then the earliest.
func (r *repertoire) publishedErrors(root board.Position) (found []publishedError) {
	type line struct {
		moves    []board.Move
		position board.Position
	}
	seen := map[board.Position]bool{root: true}
	for open := []line{{nil, root}}; len(open) > 0; open = open[1:] {
		p := open[0].position
		for _, s := range r.played(p, 0) {
			next := line{append(slices.Clip(open[0].moves), s.move), p.Play(s.move)}
			switch e, isFollowed := r.find(p), r.isFollowed(p, s.move); {
			case isFollowed && fails(e, r.valued(e, s.move)):
				found = append(found, publishedError{next.moves, r.games.with(p, s.move).Games})
			case !seen[next.position] && (isFollowed || len(p.Moves()) == 1):
				seen[next.position], open = true, append(open, next)
			}
		}
	}
	slices.SortStableFunc(found, func(a, b publishedError) int { return b.games - a.games })
	return found
}

// addPublishedErrors adds those that fit, each with the moves that lead to it.
func (c *cutter) addPublishedErrors() {
	for _, wrong := range c.publishedErrors(c.tree.root.position) {
		c.attempt(func() {
			n, moves := c.lastShown(wrong.moves)
			for i, m := range moves {
				if e := c.find(n.position); e != nil && e.Position.Turn() == c.side {
					c.add(n, c.choice(e).Move)
				}
				if i < len(moves)-1 {
					n = c.add(n, m)
				} else if n.child(m) == nil {
					c.addBranch(branch{n, m})
				}
			}
		})
	}
}

// lastShown returns the last position before the end of a line that the tree
// has, by any order of moves, and the moves that are left.
func (c *cutter) lastShown(moves []board.Move) (last *node, rest []board.Move) {
	shown := map[board.Position]*node{}
	for _, n := range c.tree.root.all() {
		if other := shown[n.position]; n.same == nil && len(n.tail) == 0 && (other == nil || len(n.children) > len(other.children)) {
			shown[n.position] = n
		}
	}
	position := c.tree.root.position
	for i, m := range moves {
		if n := shown[position]; n != nil {
			last, rest = n, moves[i:]
		}
		position = position.Play(m)
	}
	return last, rest
}

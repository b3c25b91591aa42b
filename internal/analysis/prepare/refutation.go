package prepare

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/refute"
)

// playOutNodes is the search that carries a refutation on beyond the book.
const playOutNodes = 50_000

// refute says why a node's move fails, and adds the moves that show it. The
// side's first answer to a trap is recommended like any other.
func (c *cutter) refute(n *node) {
	c.engine.NewGame()
	before, leaves := n.parent.position, board.Draw
	if n.loses {
		leaves = board.Loss
	}
	n.refutation = refute.Explain(refute.Mistake{Position: before, Line: c.playOut(before, n.move), Better: c.playOut(before, n.better), Leaves: leaves})
	last := n
	if before.Turn() != c.side {
		last = c.answer(n)
	}
	last.tail = n.refutation.Moves[min(len(last.moves())-len(n.moves()), len(n.refutation.Moves)):]
	c.tree.Plies += len(last.tail)
}

// playOut returns a move and the best play after it: the book's, and then a short search's.
func (c *cutter) playOut(p board.Position, first board.Move) []board.Move {
	game := board.NewGame(p)
	for line := []board.Move{first}; ; line = line[1:] {
		if len(line) == 0 {
			line = c.bestPlay(game.Position())
		}
		if _ = game.Play(line[0]); game.Plies() >= refute.LinePlies || game.Status() != board.InPlay {
			return game.Moves()
		}
	}
}

func (c *cutter) bestPlay(p board.Position) []board.Move {
	switch moves, e := p.Moves(), c.find(p); {
	case len(moves) == 1:
		return moves
	case e == nil:
		// The tree is written after Ctrl-C too, so nothing cuts this short.
		return search(context.Background(), c.engine, p, bestLine, engine.Limits{Nodes: uint64(c.nodes)}).Lines[0].Moves
	case p.Turn() == c.side:
		return []board.Move{c.choice(e).Move}
	default:
		return []board.Move{e.Moves[0].Move}
	}
}

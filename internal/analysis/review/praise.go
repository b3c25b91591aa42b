package review

import (
	"context"
	"errors"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

const (
	// glanceDepth is about as far as a strong player sees without calculating.
	glanceDepth     = 4
	glanceHashBytes = 16 << 10
)

// Glance finds the natural move, by a shallow search that has no tables and
// remembers nothing. It is for one goroutine.
type Glance struct{ engine *engine.Engine }

// NewGlance returns a Glance, which must be closed.
func NewGlance() (Glance, error) {
	e := engine.New()
	return Glance{e}, errors.Join(e.SetHashBytes(glanceHashBytes), e.SetOption("EndgamePieces", "0"))
}

// Close releases its memory.
func (g Glance) Close() { g.engine.Close() }

// Move returns the natural move, or the zero Move if there is none.
func (g Glance) Move(ctx context.Context, position board.Position) board.Move {
	g.engine.NewGame()
	// Only an invalid request is an error.
	result, _ := g.engine.Search(ctx, engine.Request{Game: board.NewGame(position), Limits: engine.Limits{Depth: glanceDepth}, Analysis: true})
	return result.Best()
}

// Misses reports whether a move is hard to find. A capture never is, since the rules demand one.
func (g Glance) Misses(ctx context.Context, position board.Position, move board.Move) bool {
	return !move.IsCapture() && g.Move(ctx, position) != move
}

// IsOnlyMove reports whether a move alone keeps a win or a draw, given its line
// and the best of the others. Each other move must be a blunder, so a close call is not one.
func IsOnlyMove(line, second Line) bool {
	return second.outcome() < line.outcome() && Move{Best: line, Played: second}.markByCost() == Blunder
}

// praise marks a move that alone keeps the result, and is hard to find.
func (r *review) praise(ply int, glance Glance) error {
	m := &r.moves[ply]
	if m.imposed || m.Best.Moves[0] != r.played[ply] || m.Played.lost() || !glance.Misses(r.ctx, m.Position, r.played[ply]) {
		return nil
	}
	others := r.alternatives(ply)
	line := m.Played
	second, err := r.best(ply, r.limits, others...)
	// Few moves come this far, so what is not proven of them can have a deeper search.
	deeper := engine.Limits{Nodes: leastFactor * max(r.ordinaryNodes, replyNodes)}
	if err == nil && IsOnlyMove(line, second) && second.Proven == board.Unknown {
		second, err = r.best(ply, deeper, others...)
	}
	if err == nil && IsOnlyMove(line, second) && line.Proven == board.Unknown {
		line, err = r.try(ply, r.played[ply], deeper)
	}
	if err == nil && IsOnlyMove(line, second) && line.outcome() == m.Played.outcome() {
		m.Mark = Good
	}
	return err
}

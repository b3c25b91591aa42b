package review

import (
	"context"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/refute"
)

// Try judges one move at the end of a game as a review would, and refutes it if
// it is a mistake. It calls e.NewGame first, and leaves game as it is.
func Try(ctx context.Context, e *engine.Engine, game *board.Game, move board.Move, limits engine.Limits) (Move, error) {
	tried := game.Clone()
	if err := tried.Play(move); err != nil {
		return Move{}, err
	}
	r, ply := newReview(ctx, e, tried, limits), game.Plies()
	if err := r.judgeFrom(ply, nil); err != nil {
		return Move{}, err
	}
	err := r.refute(ply)
	return r.moves[ply], err
}

// explainFrom refutes the mistakes and praises the good moves, once the judgements are final.
func (r *review) explainFrom(first int) error {
	glance, err := NewGlance()
	if err != nil {
		return err
	}
	defer glance.Close()
	for ply := len(r.moves) - 1; ply >= first; ply-- {
		if err := r.refute(ply); err != nil {
			return err
		}
		if err := r.praise(ply, glance); err != nil {
			return err
		}
	}
	return nil
}

func (r *review) refute(ply int) (err error) {
	m := &r.moves[ply]
	if m.Holds() {
		return nil
	}
	mistake := refute.Mistake{Position: m.Position, Tables: r.engine.Probe}
	if mistake.Line, err = r.playOut(ply, m.Played.Moves); err != nil {
		return err
	}
	if mistake.Better, err = r.playOut(ply, m.Best.Moves); err != nil {
		return err
	}
	if left := m.Played.outcome(); left < m.Best.outcome() {
		mistake.Leaves = left
	}
	m.Refutation = refute.Explain(mistake)
	return r.ctx.Err()
}

// playOut lengthens a line that a search left short, as it does where it finds a proof.
func (r *review) playOut(ply int, moves []board.Move) ([]board.Move, error) {
	game, moves := r.gameAt(ply), slices.Clone(moves)
	limits := engine.Limits{Nodes: max(r.ordinaryNodes/scoutShare, replyNodes)}
	for i := range refute.LinePlies {
		if i == len(moves) {
			more, err := r.search(game, limits, nil)
			if moves = append(moves, more.Moves...); err != nil || i == len(moves) {
				return moves, err
			}
		}
		if game.Status() != board.InPlay || game.Play(moves[i]) != nil {
			return moves[:i], nil
		}
	}
	return moves[:refute.LinePlies], nil
}

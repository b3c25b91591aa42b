package review

import (
	"context"
	"iter"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Settings say how a batch of games is reviewed.
type Settings struct {
	Limits engine.Limits
	// Variations reviews the side lines too.
	Variations bool
}

// Branch is the review of one line of a game.
type Branch struct {
	Number int // as in [pdn.Branch]: 0 for the main line
	Moves  []Move
	line   *pdn.Line
}

// branches yields the lines to review. An earlier review's own are not among them.
func (s Settings) branches(game *pdn.Game) iter.Seq[pdn.Branch] {
	return func(yield func(pdn.Branch) bool) {
		own := map[*pdn.Line]bool{}
		for b := range game.Branches() {
			if !own[b.Line] && !yield(b) || !s.Variations {
				return
			}
			for i := range b.Line.Plies {
				for _, line := range ownVariations(&b.Line.Plies[i]) {
					own[line] = true
				}
			}
		}
	}
}

// review judges a game's lines, and then writes the judgements into it.
func (s Settings) review(ctx context.Context, e *engine.Engine, game *pdn.Game, progress func(Move)) ([]Branch, error) {
	var branches []Branch
	for b := range s.branches(game) {
		moves, err := s.reviewBranch(ctx, e, b, game.Result(), progress)
		if err != nil {
			return nil, err
		}
		branches = append(branches, Branch{b.Number, moves, b.Line})
	}
	Annotate(game, branches[0].Moves, s.Limits)
	for _, b := range branches[1:] {
		annotateLine(b.line, b.Moves)
	}
	return branches, nil
}

// reviewBranch looks for no losing move in a side line, since no game was lost there.
func (s Settings) reviewBranch(ctx context.Context, e *engine.Engine, b pdn.Branch, result pdn.Result, progress func(Move)) ([]Move, error) {
	game := b.Before.Clone()
	for _, ply := range b.Line.Plies {
		if err := game.Play(ply.Move); err != nil {
			return nil, err
		}
	}
	if b.Number == 0 {
		return Game(ctx, e, Request{Game: game, Result: result, Limits: s.Limits, Progress: progress})
	}
	r := newReview(ctx, e, game, s.Limits)
	if err := r.judgeFrom(b.Before.Plies(), progress); err != nil {
		return nil, err
	}
	moves := r.moves[b.Before.Plies():]
	carryMates(moves)
	return moves, r.explainFrom(b.Before.Plies())
}

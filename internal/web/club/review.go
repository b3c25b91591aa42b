package club

import (
	"context"
	"errors"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
)

// reviewLimits keeps the review of a whole game to several seconds at the usual move time.
func (c *Club) reviewLimits() engine.Limits { return engine.Limits{MoveTime: max(c.moveTime/10, 1)} }

// Review judges every move, and reports each from the last to the first. The
// move that lost the game is known only at the end, and it and any other revised move are then reported again.
// A finished review is kept until the game changes.
func (g *Game) Review(ctx context.Context, client Client, report func(review.Record)) error {
	if _, err := g.finishedOrCasual(); err != nil {
		return err
	}
	request := review.Request{Limits: g.club.reviewLimits(), Progress: func(m review.Move) { report(m.Record()) }}
	g.mu.Lock()
	moves, version := g.review, g.Version
	request.Game, request.Result = g.played.Clone(), g.Ending.result()
	g.mu.Unlock()

	known := moves != nil
	if !known {
		err := g.club.Advise(ctx, client, g.id, 1, func(ctx context.Context, adviser *engine.Engine) (err error) {
			if moves, err = review.Game(ctx, adviser, request); err != nil {
				return err
			}
			return g.at(version, func() error {
				g.review = moves
				return nil
			})
		})
		if err != nil {
			return err
		}
	}
	for _, move := range moves {
		if known || move.Revised {
			request.Progress(move)
		}
	}
	return nil
}

// ReviewedPDN returns the game with its finished review written in.
func (g *Game) ReviewedPDN() (string, error) {
	if _, err := g.finishedOrCasual(); err != nil {
		return "", err
	}
	g.mu.Lock()
	moves, text := g.review, g.record().String()
	g.mu.Unlock()
	if moves == nil {
		return "", errors.New("the game has not been reviewed")
	}
	// Reading the text back gives a deep copy to write in.
	record, err := readRecord(text)
	if err != nil {
		return "", err
	}
	review.Annotate(record, moves, g.club.reviewLimits())
	return record.String(), nil
}

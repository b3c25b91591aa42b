// Package review goes through a game with an engine: it scores each move,
// marks and refutes the mistakes, praises the only moves, and finds the move that lost the game.
package review

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/refute"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Request is a game to review.
type Request struct {
	Game *board.Game
	// Result is the game's recorded result, if it has one.
	Result pdn.Result
	// Limits applies to each search. A move takes one or two of them, and the
	// few that may have lost the game take much deeper ones.
	Limits engine.Limits
	// Progress, if not nil, gets each move once, as it is first judged, from the
	// last to the first. Some judgements change afterwards.
	Progress func(Move)
}

// Move is the judgement of one move. Scores and chances are its player's.
type Move struct {
	Ply      int            // from 1
	Position board.Position // before the move
	// Played begins with the move played, and Best with the engine's choice.
	// They are the same when the engine finds nothing better.
	Played, Best Line
	Mark         string // "", Good, Dubious, Mistake or Blunder
	Losing       bool   // this is the move that lost the game,
	Probably     bool   // though deeper searches did not settle it
	// Refutation is that of a move that does not hold. [Request.Progress] gets none yet.
	Refutation refute.Refutation

	imposed bool // by a ballot
}

// Game judges every move of a game. It calls e.NewGame first, and stops with
// ctx's error when ctx ends.
func Game(ctx context.Context, e *engine.Engine, request Request) ([]Move, error) {
	r := newReview(ctx, e, request.Game, request.Limits)
	if err := r.judgeFrom(0, request.Progress); err != nil {
		return nil, err
	}
	if err := r.findLosingMove(request.Result); err != nil {
		return nil, err
	}
	carryMates(r.moves)
	if err := r.explainFrom(0); err != nil {
		return nil, err
	}
	return r.moves, nil
}

// review is the work on one game. Plies count from 0 here.
type review struct {
	*adviser
	limits engine.Limits
	moves  []Move
	// ordinaryNodes is what a search of the first pass took, on average.
	ordinaryNodes uint64
}

func newReview(ctx context.Context, e *engine.Engine, game *board.Game, limits engine.Limits) *review {
	e.NewGame()
	e.Prepare() // or mapping the hash table may use up the first search's time
	moves := make([]Move, game.Plies())
	for ply := range imposedPlies(game) {
		moves[ply].imposed = true
	}
	return &review{adviser: newAdviser(ctx, e, game), limits: limits, moves: moves}
}

// judgeFrom judges the moves from one ply on. It works backwards, so that what
// the engine learns about later positions is in its table when it comes to the
// moves that led to them.
func (r *review) judgeFrom(first int, progress func(Move)) error {
	for ply := len(r.moves) - 1; ply >= first; ply-- {
		if err := r.judge(ply); err != nil {
			return err
		}
		if progress != nil {
			progress(r.moves[ply])
		}
	}
	r.ordinaryNodes = r.nodes / max(r.searches, 1)
	return nil
}

func (r *review) judge(ply int) (err error) {
	m := &r.moves[ply]
	m.Ply, m.Position = ply+1, r.positionAt(ply)
	if m.Best, err = r.best(ply, r.limits); err != nil {
		return err
	}
	switch {
	case m.Best.Moves[0] == r.played[ply]:
		m.Played = m.Best
	case ply+1 < len(r.moves):
		m.Played = r.moves[ply+1].Best.after(r.played[ply])
	default:
		if m.Played, err = r.try(ply, r.played[ply], r.limits); err != nil {
			return err
		}
	}
	// The move played had a whole search to itself, and so was seen deeper. Its
	// rival gets the same before any blame, or a game lost already would have
	// mistakes wherever the loss came into view.
	if m.earnedMark() != "" {
		if m.Best, err = r.try(ply, m.Best.Moves[0], r.limits); err != nil {
			return err
		}
	}
	m.compare()
	return nil
}

// Package review goes through a game with an engine: it scores each move,
// marks the mistakes, and finds the move that lost the game.
package review

import (
	"context"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/chances"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Request is a game to review.
type Request struct {
	Game *board.Game
	// Result is the game's recorded result, if it has one.
	Result pdn.Result
	// Limits applies to each search. A move takes one to three of them.
	Limits engine.Limits
	// Progress, if not nil, gets each move as it is judged, from the last to
	// the first. Losing is known only at the end.
	Progress func(Move)
}

// Move is the judgement of one move. Scores and chances are its player's.
type Move struct {
	Ply      int            // from 1
	Position board.Position // before the move
	// Played begins with the move played, and Best with the engine's choice.
	// They are the same when the engine finds nothing better.
	Played, Best Line
	Mark         string // "", Dubious, Mistake or Blunder
	Losing       bool   // this is the move that lost the game
}

// Line is a move with the play expected to follow it.
type Line struct {
	engine.Line
	Chances chances.Chances
}

// Game judges every move of a game. It calls e.NewGame first, and stops with
// ctx's error when ctx ends.
//
// It works backwards, so that what the engine learns about later positions is
// in its table when it comes to the moves that led to them.
func Game(ctx context.Context, e *engine.Engine, request Request) ([]Move, error) {
	e.NewGame()
	j := judge{ctx, e, request.Game.Clone(), request.Limits}
	moves := make([]Move, j.game.Plies())
	for i, played := range slices.Backward(j.game.Moves()) {
		j.game.Undo()
		move, err := j.judge(played)
		if err != nil {
			return nil, err
		}
		if moves[i] = move; request.Progress != nil {
			request.Progress(move)
		}
	}
	markLosingMove(moves, request.Result)
	return moves, nil
}

// judge searches the position at the end of game.
type judge struct {
	ctx    context.Context
	engine *engine.Engine
	game   *board.Game
	limits engine.Limits
}

func (j judge) judge(played board.Move) (move Move, err error) {
	move = Move{Ply: j.game.Plies() + 1, Position: j.game.Position()}
	if move.Best, err = j.search(); err != nil {
		return move, err
	}
	if move.Played = move.Best; move.Best.Moves[0] == played {
		return move, nil
	}
	if move.Played, err = j.search(played); err != nil {
		return move, err
	}
	// The move played had a whole search to itself, and so was seen deeper. Its
	// rival gets the same before any blame, or a game lost already would have
	// mistakes wherever the loss came into view.
	if markFor(move.Cost()) != "" {
		if move.Best, err = j.search(move.Best.Moves[0]); err != nil {
			return move, err
		}
	}
	if move.Played.Score >= move.Best.Score {
		move.Best = move.Played
	}
	move.Mark = markFor(move.Cost())
	return move, nil
}

// search returns the best of the given moves, or of all.
func (j judge) search(only ...board.Move) (Line, error) {
	result, err := j.engine.Search(j.ctx, engine.Request{Game: j.game, Limits: j.limits, Moves: only, Analysis: true})
	if err == nil {
		err = j.ctx.Err()
	}
	if err != nil {
		return Line{}, err
	}
	return Line{result.Lines[0], chances.Of(j.game.Position(), result.Score(), result.Proven)}, nil
}

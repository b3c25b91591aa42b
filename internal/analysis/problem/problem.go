// Package problem solves composed problems, and checks what their authors say of them.
package problem

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/solve"
)

// Solution is what was found out about a position. Values are the mover's.
type Solution struct {
	Proven solve.Bounds
	// Value is the proven result, or else the likeliest that is still possible.
	Value board.Value
	// Keys are the first moves that are proven to get Value. Undecided are those
	// that are neither proven to nor proven not to, and Likely the ones among
	// them that the estimate favours.
	Keys, Undecided, Likely []board.Move
	// Line is the play, with the main defences as variations.
	Line pdn.Line
	// ProvenPlies is how many moves of Line are proven to keep Value.
	ProvenPlies int
	// Finished is false if Line was cut off before the result was plain to see.
	Finished bool
	Duals    []Dual
	// Overspent is true if the limits ended the search for duals and variations.
	Overspent bool
	Nodes     uint64
}

// Dual is a second move that is proven to do as well as the solution's.
type Dual struct {
	Ply  int // the index in the solution of the move that it replaces
	Move board.Move
}

// Moves returns the main line.
func (s Solution) Moves() []board.Move { return movesOf(s.Line) }

func movesOf(line pdn.Line) (moves []board.Move) {
	for _, ply := range line.Plies {
		moves = append(moves, ply.Move)
	}
	return moves
}

// Solve solves a position. The limits are those of the search for its result;
// the whole takes up to twenty times as much. The error is that of ctx.
func Solve(ctx context.Context, e *engine.Engine, position board.Position, limits engine.Limits) (Solution, error) {
	x := newInquiry(e, limits)
	defer x.close()
	return x.solve(ctx, position), ctx.Err()
}

// FindKeys is the first part of [Solve]: the result and the keys, with no line of play.
// It takes up to five times the limits.
func FindKeys(ctx context.Context, e *engine.Engine, position board.Position, limits engine.Limits) (Solution, error) {
	x := newInquiry(e, limits)
	defer x.close()
	s, _ := x.judge(ctx, position)
	return s, ctx.Err()
}

// judge returns the result and the keys, and the move that the search likes best.
func (x *inquiry) judge(ctx context.Context, position board.Position) (Solution, board.Move) {
	game := board.NewGame(position)
	found := x.ask(ctx, game, resultPart, nil)
	s := Solution{Proven: solve.BoundsOf(found), Value: likeliest(engine.ChancesOf(position, found))}
	if position.HasMove() {
		x.findKeys(ctx, game, found, &s)
	}
	return s, found.Best()
}

func (x *inquiry) solve(ctx context.Context, position board.Position) Solution {
	s, best := x.judge(ctx, position)
	if position.HasMove() {
		x.playSolution(ctx, board.NewGame(position), best, &s)
	} else {
		s.Finished = true
	}
	s.Nodes = x.nodes
	return s
}

func likeliest(c engine.Chances) board.Value {
	switch max(c.Win, c.Draw, c.Loss) {
	case c.Draw:
		return board.Draw
	case c.Win:
		return board.Win
	}
	return board.Loss
}

// findKeys judges every first move. That may prove what the search of the whole position did not.
func (x *inquiry) findKeys(ctx context.Context, game *board.Game, found engine.Result, s *Solution) {
	moves := game.Position().Moves()
	results := make([]engine.Result, len(moves))
	best := solve.Between(board.Loss, board.Loss)
	for i, m := range moves {
		if results[i] = found; m != found.Best() && s.Proven.High() > board.Loss {
			// Where the estimate is a loss, a move that saves the game would be news.
			results[i] = x.ask(ctx, game, shared(keyPart, len(moves), keysTimes), settles(max(s.Value, board.Draw)), m)
		}
		best = best.Or(lineBounds(results[i]))
	}
	s.Proven = s.Proven.And(best)
	s.Value = min(max(s.Value, s.Proven.Low()), s.Proven.High())
	for i, m := range moves {
		switch b := lineBounds(results[i]); {
		case s.Value == board.Loss && s.Proven.High() > board.Loss:
			// No move is a key to a loss that is only estimated.
		case b.Low() >= s.Value:
			s.Keys = append(s.Keys, m)
		case b.High() >= s.Value:
			s.Undecided = append(s.Undecided, m)
			if likeliest(lineChances(game.Position(), results[i])) >= s.Value {
				s.Likely = append(s.Likely, m)
			}
		}
	}
}

func lineChances(position board.Position, result engine.Result) engine.Chances {
	result.Proven, result.AtLeast = board.Unknown, board.Unknown
	return engine.ChancesOf(position, result)
}

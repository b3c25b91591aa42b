package problem

import (
	"context"
	"fmt"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/solve"
)

// fault is something that a record says, and that is wrong.
type fault struct {
	// Ply counts the moves of the record's solution from 1. It is 0 for a wrong result.
	Ply    int    `json:"ply,omitempty"`
	Move   string `json:"move,omitempty"`
	Better string `json:"better,omitempty"`
	Text   string `json:"text"`
}

// stage is a position of the composer's solution.
type stage struct {
	solve.Bounds            // for the side to move
	best         board.Move // proven to get Low
	likely       board.Value
}

// check returns the faults of a record that are proven, and those that are only
// estimated, given the solution of its position.
func (x *inquiry) check(ctx context.Context, record *pdn.Game, s Solution) (faults, doubts []fault) {
	mover, claim := record.Start.Turn(), Stated(record)
	if claim != board.Unknown && s.Proven.Excludes(claim) {
		faults = append(faults, fault{Text: fmt.Sprintf("the stated result is %s, but %s", outcome(mover, claim), truth(mover, s.Proven))})
	}
	stages, position := x.stages(ctx, record, s), record.Start
	t, hasTask := StatementOf(record), claim != board.Unknown
	for i, ply := range record.Main.Plies {
		side, before, after := position.Turn(), stages[i], stages[i+1].Opposite()
		f := fault{Ply: i + 1, Move: ply.Move.String()}
		switch name := moveName(record.Start, i, ply.Move); {
		case review.IsTry(&ply):
			hasTask = false // the author knows
		case after.High() < before.Low():
			f.Better = before.best.String()
			f.Text = fmt.Sprintf("%s throws away the %v: %s after it, and %v is right", name, before.Low(), truth(side, after), before.best)
			faults = append(faults, f)
		case hasTask && side == t.Solver && after.High() < t.Goal && before.High() >= t.Goal:
			f.Text = fmt.Sprintf("%s does not %v: %s after it", name, t.Goal, truth(side, after))
			faults = append(faults, f)
		case stages[i+1].likely.Opposite() < before.Low() && after.Low() < before.Low():
			f.Better = before.best.String()
			f.Text = fmt.Sprintf("%s seems to throw away the %v that %v is proven to get", name, before.Low(), before.best)
			doubts = append(doubts, f)
		}
		position = position.Play(ply.Move)
	}
	return faults, doubts
}

// stages judges each position of the main line. It goes backwards, since the
// proof of a later position is a part of the proof of an earlier one.
func (x *inquiry) stages(ctx context.Context, record *pdn.Game, s Solution) []stage {
	stages, game := make([]stage, len(record.Main.Plies)+1), record.Replay()
	if stages[0].Bounds = s.Proven; len(s.Keys) > 0 {
		stages[0].best = s.Keys[0]
	}
	for i := game.Plies(); i > 0; i-- {
		// Without its history: a book's solution may repeat a position to make a point.
		found := x.ask(ctx, board.NewGame(game.PositionAt(i)), shared(stepPart, game.Plies(), recordTimes), nil)
		stages[i] = stage{solve.BoundsOf(found), found.Best(), likeliest(engine.ChancesOf(game.PositionAt(i), found))}
		if len(found.Lines) > 0 {
			stages[i].Bounds = solve.Between(lineBounds(found).Low(), stages[i].High())
		}
	}
	for i, m := range slices.Backward(game.Moves()) {
		if reached := stages[i+1].Opposite().Low(); reached > stages[i].Low() {
			stages[i].Bounds, stages[i].best = solve.Between(reached, stages[i].High()), m
		}
	}
	return stages
}

// outcome names a value, as in "a White win".
func outcome(mover board.Color, value board.Value) string {
	if value == board.Draw {
		return "a draw"
	}
	if value == board.Loss {
		mover = mover.Other()
	}
	return "a " + mover.String() + " win"
}

// truth is a clause for what is proven, as in "White wins".
func truth(mover board.Color, b solve.Bounds) string {
	if b.Exact() == board.Draw {
		return "it is a draw"
	}
	return b.Text(mover)
}

// moveName numbers a move as PDN does.
func moveName(start board.Position, ply int, m board.Move) string {
	return pdn.LineOf([]board.Move{m}).Text(int(start.Turn()) + ply)
}

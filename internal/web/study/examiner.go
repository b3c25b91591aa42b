package study

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

// state is how an attempt at a problem stands.
type state string

const (
	holds    state = "holds"    // the result is proven to be still there
	open     state = "open"     // nothing is proven, and nothing looks wrong
	doubtful state = "doubtful" // nothing is proven, but the move looks wrong
	failed   state = "failed"   // the result is proven to be gone
	solved   state = "solved"
)

const (
	// doubtfulDrop is how much of the chance of the result a move must lose to be doubted.
	doubtfulDrop = 0.3
	// heldPlies is how long a proven draw must be held when no capture makes it plain.
	heldPlies = 20
)

type outcome struct {
	state state
	text  string
}

// examiner defends a problem against a student.
type examiner struct {
	tree.Problem
	engine *engine.Engine
	limits engine.Limits
}

// prospect is what a position holds for the solver.
type prospect struct {
	least, most board.Value // as far as is proven
	chance      float64     // of the goal
	best        board.Move
}

// answer judges the solver's last move, and plays the defence's unless the problem is over.
func (x examiner) answer(ctx context.Context, played *board.Game) (outcome, error) {
	if ending, over := x.ending(played); over {
		return ending, nil
	}
	after, err := x.weigh(ctx, played)
	if err != nil {
		return outcome{}, err
	}
	var judged outcome
	if played.Plies() > 0 {
		if judged, err = x.judge(ctx, played, after); err != nil || judged.state == solved {
			return judged, err
		}
	}
	if err := played.Play(after.best); err != nil {
		return outcome{}, err
	}
	if ending, over := x.ending(played); over && judged.state != failed {
		return ending, nil
	}
	return judged, nil
}

func (x examiner) ending(played *board.Game) (_ outcome, over bool) {
	status := played.Status()
	reached := status == board.NoMoves && played.Position().Turn() != x.Solver || status.IsDraw() && x.Goal == board.Draw
	if reached {
		return outcome{solved, "Solved. " + tree.Ending(played) + "."}, true
	}
	return outcome{failed, fmt.Sprintf("%s. The %v is gone.", tree.Ending(played), x.Goal)}, status != board.InPlay
}

func (x examiner) judge(ctx context.Context, played *board.Game, after prospect) (outcome, error) {
	move := played.Moves()[played.Plies()-1]
	switch {
	case after.least >= x.Goal && x.isPlain(played):
		return outcome{solved, fmt.Sprintf("Solved. After %v the %v is proven.", move, x.Goal)}, nil
	case after.least >= x.Goal:
		return outcome{holds, fmt.Sprintf("%v keeps the %v.", move, x.Goal)}, nil
	}
	// A move is blamed only for what was there before it: old books have errors.
	earlier := played.Clone()
	earlier.Undo()
	before, err := x.weigh(ctx, earlier)
	switch {
	case err != nil:
		return outcome{}, err
	case before.most < x.Goal && earlier.Plies() < 2:
		return outcome{failed, fmt.Sprintf("The problem is unsound: Kelso proves that no move reaches the %v.", x.Goal)}, nil
	case before.most < x.Goal:
		return outcome{failed, fmt.Sprintf("The %v was gone before %v.", x.Goal, move)}, nil
	case after.most < x.Goal && before.least >= x.Goal:
		return outcome{failed, fmt.Sprintf("%v lets the %v go: %s.", move, x.Goal, x.defenceGets(after))}, nil
	case after.most < x.Goal:
		return outcome{failed, fmt.Sprintf("There is no %v after %v: %s.", x.Goal, move, x.defenceGets(after))}, nil
	case before.chance-after.chance >= doubtfulDrop:
		return outcome{doubtful, fmt.Sprintf("%v probably lets the %v go, though that is not proven.", move, x.Goal)}, nil
	}
	return outcome{open, fmt.Sprintf("Kelso cannot prove %v right or wrong. Play on.", move)}, nil
}

func (x examiner) defenceGets(after prospect) string {
	switch defender := x.Solver.Other().String(); {
	case after.most == board.Loss:
		return defender + " now wins"
	case after.least == board.Draw:
		return defender + " now draws"
	default:
		return defender + " now has at least a draw"
	}
}

// isPlain reports whether a student can see that a proven result is reached:
// the shots are over, and have won material, or won it back.
func (x examiner) isPlain(played *board.Game) bool {
	position := played.Position()
	if position.HasCapture() {
		return false
	}
	lead, gained := x.lead(position), x.lead(position) > x.lead(played.PositionAt(0))
	if x.Goal == board.Win {
		return gained && lead > 0
	}
	return gained && lead >= 0 || played.Plies() >= heldPlies
}

func (x examiner) lead(position board.Position) int {
	return bits.OnesCount32(position.Pieces(x.Solver)) - bits.OnesCount32(position.Pieces(x.Solver.Other()))
}

// weigh tries for a proof, and then searches in full for the most stubborn move and the chances.
func (x examiner) weigh(ctx context.Context, played *board.Game) (prospect, error) {
	proof, err := x.engine.Search(ctx, engine.Request{Game: played, Limits: x.limits, Solve: true})
	if err != nil {
		return prospect{}, err
	}
	result := proof
	if proof.Proven == board.Unknown || proof.Proven == board.Loss {
		brief := x.limits
		brief.MoveTime /= 3
		if result, err = x.engine.Search(ctx, engine.Request{Game: played, Limits: brief, Analysis: true}); err != nil {
			return prospect{}, err
		}
	}
	position := played.Position()
	least, most := bounds(proof)
	odds := engine.ChancesOf(position, result)
	if position.Turn() != x.Solver {
		least, most, odds = most.Opposite(), least.Opposite(), odds.Opposite()
	}
	p := prospect{least: least, most: most, chance: odds.Win, best: result.Best()}
	if x.Goal == board.Draw {
		p.chance += odds.Draw
	}
	return p, ctx.Err()
}

// bounds returns the least and the most that the side to move can be worth.
func bounds(result engine.Result) (least, most board.Value) {
	return cmp.Or(result.Proven, result.AtLeast, board.Loss), cmp.Or(result.Proven, result.AtMost, board.Win)
}

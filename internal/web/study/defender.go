package study

import (
	"context"
	"fmt"
	"slices"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/analysis/puzzle"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

// state is how an attempt at a problem stands.
type state string

const (
	holds    state = "holds"    // the result is proven to be still there
	likely   state = "likely"   // nothing is proven, but the search sees the result
	open     state = "open"     // the search does not see the result, nor blame the move
	doubtful state = "doubtful" // nothing is proven, but the move looks wrong
	failed   state = "failed"   // the result is proven to be gone
	solved   state = "solved"
)

const (
	// likelyChance is the least chance at which the search is said to see the result.
	likelyChance = 0.5
	// doubtfulDrop is how much of that chance a move must lose to be doubted.
	doubtfulDrop = 0.3
	// A first look at a move gets one part in so many of the time.
	glanceParts = 10
	// A stroke takes at least so many pieces off the board.
	strokePieces = 6
	// A record with fewer plies gives only the key, and the play goes on from there.
	shortestSolution = 3
)

type outcome struct {
	state state
	text  string
}

// defender plays a problem against a student, and judges the student's moves.
type defender struct {
	problem.Statement
	record *pdn.Game
	engine *engine.Engine
	limits engine.Limits
}

// prospect is what a position holds for the solver.
type prospect struct {
	solve.Bounds
	chance float64 // of the goal
	best   board.Move
}

// answer judges the solver's last move, and plays the defence's unless the problem is over.
func (d defender) answer(ctx context.Context, played *board.Game) (outcome, error) {
	recorded, isRecorded := d.recordedReply(played)
	if isRecorded && played.Plies() == 0 { // a puzzle may begin with the blunder that it is about
		return d.defend(played, recorded, outcome{})
	}
	judged, reply, err := d.judge(ctx, played)
	if err != nil {
		return outcome{}, err
	}
	// A puzzle's solution has had deeper searches than this one, so only a proof overrules it.
	if (judged.state == doubtful || judged.state == open) && puzzle.Is(d.record) && d.keepsToRecord(played) {
		judged = outcome{likely, fmt.Sprintf("%v is the solution's move. That it keeps the %v is not proven.", lastMove(played), d.Goal)}
	}
	if end := d.conclude(played, judged); end.state == solved || played.Status() != board.InPlay {
		return end, nil
	}
	if isRecorded && (judged.state == holds || judged.state == likely || judged.state == open) {
		reply = recorded
	}
	return d.defend(played, reply, judged)
}

// recordedReply returns the record's next move, while the play keeps to its main line.
func (d defender) recordedReply(played *board.Game) (m board.Move, ok bool) {
	plies := d.record.Main.Plies
	if played.Plies() >= len(plies) || !d.keepsToRecord(played) {
		return m, false
	}
	return plies[played.Plies()].Move, true
}

func (d defender) keepsToRecord(played *board.Game) bool {
	plies := d.record.Main.Plies
	return slices.EqualFunc(played.Moves(), plies[:min(played.Plies(), len(plies))], isPly)
}

func isPly(m board.Move, ply pdn.Ply) bool { return m == ply.Move }

// isDone reports whether the student has shown enough: the result is plain, or a
// stroke is over, be it one that wins no man, or the record's solution is at its end.
func (d defender) isDone(played *board.Game) bool {
	p := played.Position()
	if p.HasCapture() || p.Pass().HasCapture() {
		return false
	}
	atEnd := played.Plies() >= shortestSolution && slices.EqualFunc(played.Moves(), d.record.Main.Plies, isPly)
	return atEnd || d.record.Start.Count()-p.Count() >= strokePieces || d.IsOver(played)
}

func (d defender) defend(played *board.Game, m board.Move, judged outcome) (outcome, error) {
	if err := played.Play(m); err != nil || judged.state == failed {
		return judged, err
	}
	return d.conclude(played, judged), nil
}

// conclude returns how the problem has ended, or else judged.
func (d defender) conclude(played *board.Game, judged outcome) outcome {
	switch status := played.Status(); {
	case status == board.NoMoves && played.Position().Turn() != d.Solver, status.IsDraw() && d.Goal == board.Draw:
		return outcome{solved, "Solved. " + tree.Ending(played) + "."}
	case status != board.InPlay:
		return outcome{failed, fmt.Sprintf("%s. The %v is gone.", tree.Ending(played), d.Goal)}
	case judged.state == holds && d.isDone(played):
		return outcome{solved, fmt.Sprintf("Solved. After %v the %v is proven.", lastMove(played), d.Goal)}
	case judged.state == likely && d.isDone(played):
		return outcome{solved, fmt.Sprintf("Solved. After %v Kelso's search sees the %v, though it is not proven.", lastMove(played), d.Goal)}
	}
	return judged
}

// findsFault reports whether the record has a move of the solver's that a student would be told is wrong.
func (d defender) findsFault(ctx context.Context) (bool, error) {
	glance := d
	glance.limits.MoveTime = max(d.limits.MoveTime/glanceParts, 1)
	played := board.NewGame(d.record.Start)
	for _, ply := range d.record.Main.Plies {
		if err := played.Play(ply.Move); err != nil {
			return false, err
		}
		if played.Position().Turn() == d.Solver {
			continue
		}
		wrong, err := glance.rejects(ctx, played)
		if wrong {
			wrong, err = d.rejects(ctx, played)
		}
		if wrong || err != nil {
			return wrong, err
		}
	}
	return false, nil
}

func (d defender) rejects(ctx context.Context, played *board.Game) (bool, error) {
	judged, _, err := d.judge(ctx, played)
	return judged.state == failed || judged.state == doubtful, err
}

func lastMove(played *board.Game) board.Move { return played.Moves()[played.Plies()-1] }

// judge returns what the last move is worth, and the most stubborn reply.
func (d defender) judge(ctx context.Context, played *board.Game) (judged outcome, reply board.Move, err error) {
	if played.Status() != board.InPlay {
		return d.conclude(played, judged), reply, nil
	}
	after, err := d.weigh(ctx, played)
	if err == nil && played.Plies() > 0 {
		judged, err = d.compare(ctx, played, after)
	}
	return judged, after.best, err
}

// compare sets the prospect after the last move against the goal, and against that before it.
func (d defender) compare(ctx context.Context, played *board.Game, after prospect) (outcome, error) {
	move := lastMove(played)
	seen := outcome{likely, fmt.Sprintf("%v keeps the %v, by Kelso's search; that is not proven.", move, d.Goal)}
	switch {
	case after.Low() >= d.Goal:
		return outcome{holds, fmt.Sprintf("%v keeps the %v.", move, d.Goal)}, nil
	case after.chance > 1-doubtfulDrop: // too much is left for the move to be doubted
		return seen, nil
	}
	// A move is blamed only for what was there before it: old books have errors.
	earlier := played.Clone()
	earlier.Undo()
	before, err := d.weigh(ctx, earlier)
	switch {
	case err != nil:
		return outcome{}, err
	case before.High() < d.Goal && earlier.Plies() < 2:
		return outcome{failed, fmt.Sprintf("The problem is unsound: Kelso proves that no move reaches the %v.", d.Goal)}, nil
	case before.High() < d.Goal:
		return outcome{failed, fmt.Sprintf("The %v was gone before %v.", d.Goal, move)}, nil
	case after.High() < d.Goal && before.Low() >= d.Goal:
		return outcome{failed, fmt.Sprintf("%v lets the %v go: %s.", move, d.Goal, d.defenceGets(after))}, nil
	case after.High() < d.Goal:
		return outcome{failed, fmt.Sprintf("There is no %v after %v: %s.", d.Goal, move, d.defenceGets(after))}, nil
	case before.chance-after.chance >= doubtfulDrop:
		return outcome{doubtful, fmt.Sprintf("%v probably lets the %v go, though that is not proven.", move, d.Goal)}, nil
	case after.chance >= likelyChance:
		return seen, nil
	}
	return outcome{open, fmt.Sprintf("Kelso's search sees no %v after %v, but cannot show it wrong. Play on.", d.Goal, move)}, nil
}

func (d defender) defenceGets(after prospect) string {
	switch defence := d.Solver.Other().String(); after.Exact() {
	case board.Loss:
		return defence + " now wins"
	case board.Draw:
		return defence + " now draws"
	default:
		return defence + " now has at least a draw"
	}
}

// weigh tries for a proof, and then searches in full for the most stubborn move and the chances.
func (d defender) weigh(ctx context.Context, played *board.Game) (prospect, error) {
	proof, err := d.engine.Search(ctx, engine.Request{Game: played, Limits: d.limits, Solve: true})
	if err != nil {
		return prospect{}, err
	}
	result := proof
	if proof.Proven == board.Unknown || proof.Proven == board.Loss {
		brief := d.limits
		brief.MoveTime /= 3
		if result, err = d.engine.Search(ctx, engine.Request{Game: played, Limits: brief, Analysis: true}); err != nil {
			return prospect{}, err
		}
	}
	position := played.Position()
	proven, odds := solve.BoundsOf(proof), engine.ChancesOf(position, result)
	if position.Turn() != d.Solver {
		proven, odds = proven.Opposite(), odds.Opposite()
	}
	p := prospect{Bounds: proven, chance: odds.Win, best: result.Best()}
	if d.Goal == board.Draw {
		p.chance += odds.Draw
	}
	if proven.High() < d.Goal {
		p.chance = 0 // whatever the shorter search thinks
	}
	return p, ctx.Err()
}

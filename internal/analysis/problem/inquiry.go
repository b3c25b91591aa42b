package problem

import (
	"context"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/solve"
)

// Each kind of question gets one part in so many of the limits.
const (
	resultPart = 1
	keyPart    = 4  // for each first move
	readerPart = 8  // for each choice of a defence
	stepPart   = 8  // for each move of a solution, ours or the composer's
	dualPart   = 32 // for each other move on the way
)

// One problem takes at most twenty times the limits: once for its result, and these.
const (
	keysTimes     = 4  // all first moves
	solutionTimes = 10 // the solution, its variations and its duals, and a step more
	recordTimes   = 4  // the composer's moves
)

// lineBounds returns what is proven for the best line.
func lineBounds(r engine.Result) solve.Bounds { return solve.BoundsOfLine(r.Lines[0]) }

// inquiry puts questions about one problem to an engine, which keeps its proofs from one to the next.
type inquiry struct {
	engine *engine.Engine
	limits engine.Limits
	nodes  uint64
	// overspent tells when the solution has had its share of the limits.
	overspent func() bool
	// reader has no tables, so it likes the defences that a person would try.
	reader *engine.Engine
}

func newInquiry(e *engine.Engine, limits engine.Limits) *inquiry {
	e.NewGame() // so that no answer depends on the problems before
	return &inquiry{engine: e, limits: limits, reader: NewReader()}
}

func (x *inquiry) close() { x.reader.Close() }

// settles is satisfied once the best line is proven to get a value, or not to.
func settles(value board.Value) func(engine.Result) bool {
	return func(r engine.Result) bool {
		b := lineBounds(r)
		return b.Low() >= value || b.High() < value
	}
}

// allowance returns a function that tells when so many times the limits have been spent.
func (x *inquiry) allowance(times int) (spent func() bool) {
	nodes, start := x.nodes, time.Now()
	return func() bool {
		return x.limits.Nodes > 0 && (x.nodes-nodes)/uint64(times) >= x.limits.Nodes ||
			x.limits.MoveTime > 0 && time.Since(start)/time.Duration(times) >= x.limits.MoveTime
	}
}

// shared returns the usual part, or less if that many questions would take over so many times the limits.
func shared(usual, questions, times int) int { return max(usual, (questions+times-1)/times) }

// ask solves the end of a game, or only the given moves, until enough says to stop.
func (x *inquiry) ask(ctx context.Context, game *board.Game, part int, enough func(engine.Result) bool, moves ...board.Move) engine.Result {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	request := engine.Request{Game: game, Limits: partOf(x.limits, part), Moves: moves, Solve: true}
	if enough != nil {
		request.Report = func(r engine.Result) {
			if enough(r) {
				stop()
			}
		}
	}
	result, _ := x.engine.Search(ctx, request) // the moves are legal, and partOf leaves no limit negative
	x.nodes += result.Nodes
	return result
}

// partOf never turns a limit into 0, which means none.
func partOf(limits engine.Limits, part int) engine.Limits {
	return engine.Limits{
		MoveTime: max(limits.MoveTime/time.Duration(part), min(limits.MoveTime, 1), 0),
		Nodes:    max(limits.Nodes/uint64(part), min(limits.Nodes, 1)),
		Depth:    max(limits.Depth, 0),
	}
}

package problem

import (
	"context"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
)

// Each kind of question gets one part in so many of the limits.
const (
	resultPart = 1
	keyPart    = 4  // for each first move
	stepPart   = 8  // for each move of a solution, ours or the composer's
	dualPart   = 32 // for each other move on the way
)

// bounds are the least and the most that one side is proven to get.
type bounds struct{ low, high board.Value }

func newBounds(proven, atLeast, atMost board.Value) bounds {
	if proven != board.Unknown {
		return bounds{proven, proven}
	}
	if atMost == board.Unknown {
		atMost = board.Win
	}
	return bounds{max(atLeast, board.Loss), atMost}
}

// boundsOf is for the position, and lineBounds for its best line.
func boundsOf(r engine.Result) bounds { return newBounds(r.Proven, r.AtLeast, r.AtMost) }
func lineBounds(r engine.Result) bounds {
	return newBounds(r.Lines[0].Proven, r.Lines[0].AtLeast, r.Lines[0].AtMost)
}

func (b bounds) opposite() bounds { return bounds{b.high.Opposite(), b.low.Opposite()} }

func (b bounds) narrowedBy(other bounds) bounds {
	return bounds{max(b.low, other.low), min(b.high, other.high)}
}

func (b bounds) excludes(value board.Value) bool { return value < b.low || value > b.high }

func (b bounds) verdict() analysis.Verdict {
	switch {
	case b.low == b.high:
		return analysis.Verdict{Result: b.low.String()}
	case b.low == board.Draw:
		return analysis.Verdict{AtLeast: b.low.String()}
	case b.high == board.Draw:
		return analysis.Verdict{AtMost: b.high.String()}
	}
	return analysis.Verdict{}
}

// examiner puts questions about one problem to an engine, which keeps its proofs from one to the next.
type examiner struct {
	engine *engine.Engine
	limits engine.Limits
	nodes  uint64
	// reader has no tables, so it likes the defences that a person would try.
	reader *engine.Engine
}

func newExaminer(e *engine.Engine, limits engine.Limits) *examiner {
	e.NewGame() // so that no answer depends on the problems before
	return &examiner{engine: e, limits: limits, reader: newReader()}
}

func (x *examiner) close() { x.reader.Close() }

// settles is satisfied once the best line is proven to get a value, or not to.
func settles(value board.Value) func(engine.Result) bool {
	return func(r engine.Result) bool {
		b := lineBounds(r)
		return b.low >= value || b.high < value
	}
}

// ask solves the end of a game, or only the given moves, until enough says to stop.
func (x *examiner) ask(ctx context.Context, game *board.Game, part int, enough func(engine.Result) bool, moves ...board.Move) engine.Result {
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

package protocol_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// fakeEngine has the real options, and a search that takes a set time and plays
// the move whose text sorts first.
type fakeEngine struct {
	*engine.Engine
	thinkingTime time.Duration

	mu    sync.Mutex
	calls []string
	score engine.Score
	claim board.Value
	warn  func(error)
}

func newFakeEngine(thinkingTime time.Duration) *fakeEngine {
	return &fakeEngine{Engine: engine.New(), thinkingTime: thinkingTime, score: 12}
}

func (f *fakeEngine) record(call string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.calls = append(f.calls, call)
}

// takeCalls returns the calls since it was last asked.
func (f *fakeEngine) takeCalls() string {
	f.mu.Lock()
	defer f.mu.Unlock()
	calls := strings.Join(f.calls, "; ")
	f.calls = nil
	return calls
}

func (f *fakeEngine) Prepare()                   { f.record("prepare") }
func (f *fakeEngine) NewGame()                   { f.record("new game") }
func (f *fakeEngine) OnWarning(warn func(error)) { f.warn = warn }

func (f *fakeEngine) Search(ctx context.Context, request engine.Request) (engine.Result, error) {
	f.record(describe(request))
	position := request.Game.Position()
	if !position.HasMove() {
		return engine.Result{Claim: board.Loss}, nil
	}
	select {
	case <-time.After(f.thinkingTime):
	case <-ctx.Done():
	}
	f.mu.Lock()
	result := engine.Result{Depth: 2, SelDepth: 3, Nodes: 500000, Elapsed: 250 * time.Millisecond, Claim: f.claim}
	score := f.score
	f.mu.Unlock()
	wanted, _ := f.Option("MultiPV")
	for i, m := range sortedMoves(position) {
		if i > 0 && wanted == "1" {
			break
		}
		replies := sortedMoves(position.Play(m))
		moves := append([]board.Move{m}, replies[:min(len(replies), 1)]...)
		result.Lines = append(result.Lines, engine.Line{Score: score - engine.Score(i), Depth: 2, Moves: moves})
	}
	request.Report(result)
	return result, nil
}

func sortedMoves(position board.Position) []board.Move {
	moves := position.Moves()
	slices.SortFunc(moves, func(a, b board.Move) int { return strings.Compare(a.String(), b.String()) })
	return moves
}

func describe(r engine.Request) string {
	text := fmt.Sprintf("search %v", r.Game.Position())
	if r.Game.Position() == board.Start() {
		text = "search start"
	}
	add := func(present bool, format string, args ...any) {
		if present {
			text += " " + fmt.Sprintf(format, args...)
		}
	}
	add(r.Game.Plies() > 0, "plies=%d", r.Game.Plies())
	add(r.Limits.Depth != 0, "depth=%d", r.Limits.Depth)
	add(r.Limits.Mate != 0, "mate=%d", r.Limits.Mate)
	add(r.Limits.Nodes != 0, "nodes=%d", r.Limits.Nodes)
	add(r.Limits.MoveTime != 0, "movetime=%v", r.Limits.MoveTime)
	if clock := r.Limits.Clock; clock != nil {
		add(true, "clock=%v+%v", clock.Remaining, clock.Increment)
		add(clock.MovesToGo != 0, "togo=%d", clock.MovesToGo)
	}
	add(r.Moves != nil, "moves=%v", r.Moves)
	add(r.PonderHit != nil, "ponder")
	add(r.Analysis, "analysis")
	add(r.Solve, "solve")
	return text
}

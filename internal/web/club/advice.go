package club

import (
	"context"
	"fmt"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/chances"
)

const (
	// adviserWait covers the moment in which an abandoned search gives its engine back.
	adviserWait = time.Second

	analysisLines = 3
	analysisTime  = time.Minute
	// The first iterations come too fast to read, and would make the arrows flicker.
	firstReport = 100 * time.Millisecond
)

// Analysis is what a search has found so far, for the side to move.
type Analysis struct {
	Depth   int             `json:"depth"`
	Result  string          `json:"result,omitempty"` // only when proven
	Chances chances.Chances `json:"chances"`
	Lines   []Line          `json:"lines"` // best first
}

// Line is a move, the play expected to follow it, and its score.
type Line struct {
	Score analysis.Score `json:"score"`
	PV    []string       `json:"pv"`
}

func newAnalysis(position board.Position, result engine.Result) Analysis {
	a := Analysis{Depth: result.Depth, Chances: chances.Of(position, result.Score(), result.Proven), Lines: []Line{}}
	if result.Proven != board.Unknown {
		a.Result = result.Proven.String()
	}
	for _, line := range result.Lines {
		a.Lines = append(a.Lines, Line{analysis.Score(line.Score), analysis.MoveTexts(line.Moves)})
	}
	return a
}

// Analyse searches the position after ply moves, and reports as it goes deeper.
// It returns when ctx ends, after a minute, or when there is no more to learn.
func (g *Game) Analyse(ctx context.Context, ply int, report func(Analysis)) error {
	g.mu.Lock()
	played := g.played.Clone()
	g.mu.Unlock()
	if ply < 0 || ply > played.Plies() {
		return fmt.Errorf("ply must be from 0 to %d, not %d", played.Plies(), ply)
	}
	for played.Plies() > ply {
		played.Undo()
	}
	request := engine.Request{Game: played, Limits: engine.Limits{MoveTime: analysisTime}, Analysis: true}
	request.Report = func(result engine.Result) {
		if result.Elapsed >= firstReport {
			report(newAnalysis(played.Position(), result))
		}
	}
	return g.withAdviser(ctx, analysisLines, func(ctx context.Context, adviser *engine.Engine) error {
		result, err := adviser.Search(ctx, request)
		if err == nil {
			report(newAnalysis(played.Position(), result))
		}
		return err
	})
}

// withAdviser calls use with an engine at full strength, and a context that also ends with the game's life.
func (g *Game) withAdviser(ctx context.Context, lines int, use func(context.Context, *engine.Engine) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(g.life, cancel)()

	busy := fmt.Errorf("%w: its limit of %d analyses are running; stop one and try again", ErrBusy, maxAdvisers)
	waiting, stopWaiting := context.WithTimeoutCause(ctx, adviserWait, busy)
	defer stopWaiting()
	adviser, err := g.club.advisers.borrow(waiting, task{game: g.id, level: fullStrength, lines: lines})
	if err != nil {
		return err
	}
	defer g.club.advisers.giveBack(adviser)
	return use(ctx, adviser.Engine)
}

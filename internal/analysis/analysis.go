// Package analysis searches positions in bulk, and reports on each for a
// person, as JSON or as CSV. Its folder holds whatever answers a question about
// positions or games in files: batches, reviews, problems, collections and diagrams.
package analysis

import (
	"context"
	"fmt"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/endgame/advice"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

// Format is a way to write the reports.
type Format uint8

// The formats.
const (
	Text Format = iota
	JSON
	CSV
)

// Request says what to ask about each position.
type Request struct {
	Limits engine.Limits
	Solve  bool
	// Final takes a problem's last position instead of its setup. A game from
	// the usual start is always taken at its last.
	Final bool
	// Moves, in PDN, are played before the search.
	Moves  string
	Format Format
	// WholeLines keeps the text from cutting long lines short.
	WholeLines bool
	// Live shows each iteration beside the progress bar, which suits a single position.
	Live bool
	// Estimates, if not nil, notes which positions are not proven.
	Estimates *advice.Estimates
}

// report is what was found out about one position.
type report struct {
	engine.Result
	index       int
	place       pdn.Place
	label       string
	position    board.Position
	status      board.Status
	chances     engine.Chances
	interrupted bool
	wholeLines  bool
}

// Task returns the work of analysing a batch with the given engines.
func (r Request) Task(engines Engines) batch.Task {
	task := batch.Task{Workers: len(engines), Label: "analysing", Weigh: func(*pdn.Game) int64 { return 1 }}
	task.AgreesWithVersion1 = !r.Solve && r.Limits.Nodes > 0 && r.Limits.Nodes <= solve.ShortSearch
	write := report.text
	switch r.Format {
	case JSON:
		write, task.Refused, task.RecordsErrors = report.json, batch.RefusedAsJSON, true
	case CSV:
		write, task.Refused, task.RecordsErrors, task.Header = report.csv, refusedAsCSV, true, csvHeader()
	}
	task.Work = func(ctx context.Context, item batch.Item) ([]byte, error) {
		defer item.Bar.Add(1)
		found, err := r.analyse(ctx, engines[item.Worker], item)
		if err != nil {
			return nil, err
		}
		item.Outcome.Nodes = found.Nodes
		r.Estimates.Note(found.position, found.Proven == board.Unknown && len(found.Lines) > 0)
		return write(found)
	}
	return task
}

func (r Request) analyse(ctx context.Context, e *engine.Engine, item batch.Item) (report, error) {
	game, err := r.GameOf(item.Game)
	if err != nil {
		return report{}, &pdn.Error{Place: item.Game.Place, Err: err}
	}
	request := engine.Request{Game: game, Limits: r.Limits, Solve: r.Solve, Analysis: true}
	if r.Live {
		request.Report = showIteration(item.Bar, game.Position().Turn())
	}
	e.NewGame() // so that no answer depends on which positions this engine saw before
	result, err := e.Search(ctx, request)
	return report{
		Result:      result,
		index:       item.Index,
		place:       item.Game.Place,
		label:       LabelOf(item.Game),
		position:    game.Position(),
		status:      game.Status(),
		chances:     engine.ChancesOf(game.Position(), result),
		interrupted: ctx.Err() != nil,
		wholeLines:  r.WholeLines,
	}, err
}

// GameOf returns the game that ends in the position that a record stands for.
func (r Request) GameOf(record *pdn.Game) (*board.Game, error) {
	game := board.NewGame(record.Start)
	if r.Final || record.Start == board.Start() {
		game = record.Replay()
	}
	if r.Moves != "" {
		if err := pdn.PlayMoves(game, r.Moves); err != nil {
			return nil, fmt.Errorf("--moves: %w", err)
		}
	}
	return game, nil
}

// LabelOf returns the title of a record, or "".
func LabelOf(record *pdn.Game) string {
	if event := record.Tag("Event"); event != "" && event != "?" {
		return event
	}
	return record.Label
}

func showIteration(bar *progress.Bar, mover board.Color) func(engine.Result) {
	return func(result engine.Result) {
		bar.Label(fmt.Sprintf("depth %d: %v, %s", result.Depth, result.Best(), finding.Score(result.Score()).Text(mover, mover)))
	}
}

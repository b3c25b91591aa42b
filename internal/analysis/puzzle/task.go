package puzzle

import (
	"context"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Maker makes the puzzles of one batch of games.
type Maker struct {
	// Limits are those of the first look at each position.
	Limits engine.Limits
	// JSON asks for a record of each puzzle, in place of a problem in PDN.
	JSON bool

	kept collection
}

// Count returns how many puzzles the output holds.
func (m *Maker) Count() int { return m.kept.count }

// Task returns the work of the batch for the given engines.
func (m *Maker) Task(engines analysis.Engines) batch.Task {
	task := batch.Task{Workers: len(engines), Label: "finding puzzles"}
	task.Weigh = func(game *pdn.Game) int64 { return int64(len(game.Main.Plies)) + 1 }
	write, read := puzzle.pdn, readPDN
	if m.JSON {
		write, read, task.Refused, task.RecordsErrors = puzzle.json, readJSON, batch.RefusedAsJSON, true
	}
	task.InOrder = func(output []byte) []byte { return m.kept.add(read(output)) }
	task.Work = func(ctx context.Context, item batch.Item) (output []byte, err error) {
		if !m.JSON && Is(item.Game) { // so that the files of shards can be merged
			item.Bar.Add(task.Weigh(item.Game))
			return item.Game.Bytes(), nil
		}
		found, err := find(ctx, engines[item.Worker], item.Game.Replay(), m.Limits, func() { item.Bar.Add(1) })
		if err != nil {
			return nil, err
		}
		for _, p := range found {
			text, err := write(p, item)
			if err != nil {
				return nil, err
			}
			output = append(output, text...)
		}
		return output, nil
	}
	return task
}

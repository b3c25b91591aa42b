package collection

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Check replays games, and refuses those with an illegal move in any line.
type Check struct {
	JSON   bool // a record of each game, instead of a summary of each file
	Strict bool // any warning is a failure

	sawEmptyFile bool
}

// Task returns the work of the check.
func (c *Check) Task() batch.Task {
	task := batch.Task{Work: c.checkGame, EndOfFile: c.summarise}
	if c.JSON {
		task.Refused, task.RecordsErrors = batch.RefusedAsJSON, true
	}
	return task
}

// Failed reports a failure that no refused game stands for: a strict check of an empty file.
func (c *Check) Failed() bool { return c.Strict && c.sawEmptyFile }

func (c *Check) checkGame(_ context.Context, item batch.Item) ([]byte, error) {
	isFault := func(warning *pdn.Error) bool { return c.Strict || errors.Is(warning, pdn.ErrIllegalVariation) }
	switch game := item.Game; {
	case slices.ContainsFunc(game.Warnings, isFault):
		return nil, &pdn.Error{Place: game.Place, Err: errors.New(strings.Join(newGameRecord(game).Warnings, "; "))}
	case c.JSON:
		return batch.JSONLine(newGameRecord(game))
	}
	return nil, nil
}

func (c *Check) summarise(file batch.FileSummary) []byte {
	if c.sawEmptyFile = c.sawEmptyFile || file.Read+file.Refused == 0; c.JSON {
		return nil
	}
	return fmt.Appendf(nil, "%s: %s, %d legal (%s), %d refused\n", file.Name,
		english.Plural(file.Read+file.Refused, "game", ""), file.Read, english.Plural(file.Plies, "ply", ""), file.Refused)
}

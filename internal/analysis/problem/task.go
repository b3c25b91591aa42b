package problem

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Format is a way to write the reports.
type Format uint8

// The formats.
const (
	Text Format = iota
	JSON
	PDN
)

// Checker solves and checks a batch of problems.
type Checker struct {
	Limits engine.Limits
	Format Format

	checked, unsound atomic.Int64
}

// Counts returns how many problems have been checked, and how many of them are shown to be unsound.
func (c *Checker) Counts() (checked, unsound int64) { return c.checked.Load(), c.unsound.Load() }

// report is all that was found out about one record.
type report struct {
	Solution
	index          int
	record         *pdn.Game
	faults, doubts []fault
}

// Task returns the work of a batch for the given engines.
func (c *Checker) Task(engines analysis.Engines) batch.Task {
	task := batch.Task{Workers: len(engines), Label: "solving", Weigh: func(*pdn.Game) int64 { return 1 }}
	write := report.text
	switch c.Format {
	case JSON:
		write, task.Refused, task.RecordsErrors = report.json, batch.RefusedAsJSON, true
	case PDN:
		write, task.Refused, task.EndOfFile = report.pdn, batch.RefusedAsRemarks, batch.TrailerAsRemarks
	}
	task.Work = func(ctx context.Context, item batch.Item) ([]byte, error) {
		defer item.Bar.Add(1)
		r, err := c.examine(ctx, engines[item.Worker], item)
		if err != nil {
			return nil, err
		}
		if c.checked.Add(1); len(r.faults) > 0 {
			c.unsound.Add(1)
		}
		return write(r)
	}
	return task
}

func (c *Checker) examine(ctx context.Context, e *engine.Engine, item batch.Item) (report, error) {
	record := item.Game
	if record.Start == board.Start() {
		return report{}, &pdn.Error{
			Place: record.Place, Text: record.String(),
			Err: errors.New("this is a game from the usual start, not a problem; kelso annotate checks games"),
		}
	}
	x := newInquiry(e, c.Limits)
	defer x.close()
	r := report{Solution: x.solve(ctx, record.Start), index: item.Index, record: record}
	r.faults, r.doubts = x.check(ctx, record, r.Solution)
	r.Nodes = x.nodes
	return r, ctx.Err()
}

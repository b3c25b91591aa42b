package problem

import (
	"context"
	"errors"
	"regexp"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/endgame/advice"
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
	// Estimates, if not nil, notes which problems have a result or keys that are not proven.
	Estimates *advice.Estimates
}

// report is all that was found out about one record.
type report struct {
	Solution
	index          int
	record         *pdn.Game
	faults, doubts []fault
	interrupted    bool
}

// Task returns the work of a batch for the given engines.
func (c *Checker) Task(engines analysis.Engines) batch.Task {
	task := batch.Task{Workers: len(engines), Label: "solving", Weigh: func(*pdn.Game) int64 { return 1 }}
	task.Faults = &batch.Faults{Format: "unsound: %d of %d problems", Sign: regexp.MustCompile(`(?m)^Unsound: |"faults":\[\{|\{Kelso's\s+check:[^}]*Unsound:`)}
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
		*item.Outcome = batch.Outcome{Nodes: r.Nodes, Faulty: len(r.faults) > 0}
		c.Estimates.Note(r.record.Start, r.Proven.Exact() == board.Unknown || r.Value != board.Loss && len(r.Undecided) > 0)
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
	// The questions that came after an interruption had no time, so only what they prove counts.
	if r.interrupted = ctx.Err() != nil; r.interrupted {
		r.doubts = nil
	}
	return r, nil
}

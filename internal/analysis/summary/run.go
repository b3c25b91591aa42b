package summary

import (
	"cmp"
	"context"
	"io"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// gamesSuffix follows the output's name in that of the file of the games' records.
const gamesSuffix = ".games"

// Request asks for one player's summary.
type Request struct {
	Names  []string // the player's, as typed
	Limits engine.Limits
	Format func(Summary) ([]byte, error)
}

// Run reviews the player's games and writes the summary. That can be written
// only at the end, so the job's resumable output is a second file, of the games' records.
func (r Request) Run(ctx context.Context, job batch.Job, engines analysis.Engines) error {
	var files guard.Guard
	defer files.Close()
	out, err := job.ClaimOutput(&files)
	if err == nil {
		err = r.checkNames(ctx, job.Inputs)
	}
	if err != nil {
		return err
	}
	stdout := job.Stdout
	if job.Stdout, job.Out = io.Discard, ""; out != nil && !out.IsStream() {
		job.Out = out.Name() + gamesSuffix
	}
	var games []gameRecord
	var finished, unreadFile bool
	task := r.task(engines, &games)
	task.Conclude = func() []byte { finished = true; return nil }
	task.Refused = func(item batch.Item) []byte { unreadFile = unreadFile || item.Index == 0; return nil }
	outcome := job.Run(ctx, task)
	if !finished || unreadFile {
		return outcome
	}
	names, err := r.spellings(games)
	if err != nil {
		return err
	}
	output, err := r.Format(summarise(names, games, r.Limits))
	switch {
	case err != nil:
	case out == nil:
		_, err = stdout.Write(output)
	default:
		err = out.ReplaceBytes(output)
	}
	return cmp.Or(err, outcome)
}

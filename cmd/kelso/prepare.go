package main

import (
	"bytes"
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/prepare"
	"github.com/kelso-checkers/kelso/internal/book/build"
	"github.com/kelso-checkers/kelso/internal/system/guard"
	"github.com/kelso-checkers/kelso/internal/system/progress"
	"github.com/kelso-checkers/kelso/internal/web/report"
)

func newPrepareCommand() *cobra.Command {
	var f prepareFlags
	cmd := &cobra.Command{
		Use:   "prepare --moves MOVES --side black|white --book FILE",
		Short: "Prepare an opening, or any position, for one side",
		Long: `Grow a tree for one side: a sound move at each of its turns, chosen to need few
only moves later, and every plausible reply. It is written as PDN, with ! for an
only move and ? for a trap. The searches are kept in the book's file, so you can
stop at any moment and go on later, and the option BookFile plays from it.`,
		Example: `  kelso prepare --moves "10-15 21-17 7-10" --side white --book octopus.book --time 8h --out octopus.pdn
  kelso prepare --ballot 68 --side black --book doctor.book --games archive.pdn --html=doctor.html
  kelso prepare --fen W:W26,28,29,31,32:B8,12,15,16,19,20 --side white --book ending.book --nodes 20000000`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.check(cmd, args); err != nil {
				return err
			}
			return cmp.Or(runPrepare(cmd, &f), f.refused)
		},
	}
	f.declare(cmd)
	return cmd
}

func runPrepare(cmd *cobra.Command, f *prepareFlags) (err error) {
	job := &f.job
	if job.Engines, err = f.newEngines(cmd); err != nil {
		return err
	}
	defer job.Engines.Close()
	var files guard.Guard
	defer files.Close()
	files.Reads(f.games...)
	files.ReadsStdin(cmd.InOrStdin())
	write := func(text []byte) error {
		_, err := cmd.OutOrStdout().Write(text)
		return err
	}
	if f.out == "" || f.out == "-" {
		err = files.Prints(cmd.OutOrStdout())
	} else {
		var out *guard.File
		out, err = files.Claim(f.out)
		write = out.ReplaceBytes
	}
	if err = cmp.Or(err, f.readGames(cmd)); err != nil {
		return err
	}
	if job.Book, err = build.OpenDraft(&files, f.book); err != nil {
		return err
	}
	if err := growRepertoire(cmd, job, f.book); err != nil {
		return err
	}
	text, err := f.render()
	if err != nil {
		return err
	}
	return write(text)
}

func growRepertoire(cmd *cobra.Command, job *prepare.Job, file string) error {
	start, due := time.Now(), int64(max(job.Positions-job.Size(), 1))
	if job.Time > 0 {
		due = -1
	}
	bar := progress.New(cmd.ErrOrStderr(), "searching", due)
	job.Progress = func(searched int) { bar.Set(int64(searched)) }
	if !progress.IsTerminal(cmd.ErrOrStderr()) {
		job.Saved = func(searched int) { cmd.PrintErrf("saved %d searches\n", searched) }
	}
	searched, err := job.Grow(cmd.Context())
	if bar.Close(); err != nil {
		return err
	}
	size, elapsed := job.Size(), time.Since(start)
	switch {
	case cmd.Context().Err() != nil:
		cmd.PrintErrln("Stopped. Run the same command to go on.")
	case size < job.Positions && (job.Time == 0 || elapsed < job.Time):
		cmd.PrintErrln("No more positions are worth searching.")
	case searched == 0 && job.Positions > 0 && size >= job.Positions:
		cmd.PrintErrf("Nothing to search. To go on, give --time, or --positions above %d.\n", size)
	}
	cmd.PrintErrf("%s holds %d positions from here, %d of them searched now, in %v.\n", file, size, searched, elapsed.Round(time.Second))
	return nil
}

func (f *prepareFlags) render() ([]byte, error) {
	tree, err := f.job.Tree(f.size)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", f.book, err)
	case f.asJSON:
		var text bytes.Buffer
		err = tree.WriteJSON(&text)
		return text.Bytes(), err
	case f.page.wanted:
		return report.Page(tree.Game(), f.job.Side, engine.Limits{Nodes: uint64(min(tree.Nodes, f.job.Nodes))})
	}
	return tree.Game().Outline(), nil
}

package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/book/build"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

func newBookBuildCommand() *cobra.Command {
	var job bookJob
	cmd := &cobra.Command{
		Use:   "build FILE",
		Short: "Build or extend an opening book",
		Long: "Search the positions of the openings, then those that games from them are\n" +
			"likeliest to reach. If FILE exists it is extended, so the same command resumes\n" +
			"a build that was stopped.",
		Example: "  kelso book build mine.book --positions 1000\n" +
			"  kelso book build mine.book --openings repertoire.pdn --positions 5000\n" +
			"  kelso book build larger.book --from embedded --positions 200000\n" +
			"  kelso book build part-2.book --from embedded --positions 200000 --shard 2/4",
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := job.prepare(args, 1); err != nil {
				return err
			}
			return cmp.Or(runBookBuild(cmd, job.config), job.refused)
		},
	}
	cmd.Flags().IntVar(&job.config.Positions, "positions", 1000, "stop when the book holds `N` positions in all")
	cmd.Flags().Uint32Var(&job.config.Nodes, "nodes", 1_000_000, "search `N` nodes in each new position")
	job.addFlags(cmd)
	return cmd
}

func runBookBuild(cmd *cobra.Command, config build.Config) error {
	start, size, due := time.Now(), config.Size(), 0
	var bar *progress.Bar // counts only this run's work, or its time left would be wrong
	config.Progress = func(int) {
		if bar == nil {
			bar = progress.New(cmd.ErrOrStderr(), "searching", int64(due))
		}
		bar.Add(1)
	}
	if !progress.IsTerminal(cmd.ErrOrStderr()) {
		config.Saved = func(searched int) { cmd.PrintErrf("saved %d of %d positions\n", size-due+searched, size) }
	}
	summary, err := build.Run(cmd.Context(), config, func(positions int) { due = positions })
	if bar != nil {
		bar.Close()
	}
	if err != nil {
		return err
	}
	switch {
	case cmd.Context().Err() != nil:
		cmd.PrintErrln("Stopped. Run the same command to go on.")
	case summary.Missing > 0:
		enough := config.Positions + (summary.Positions-size+summary.Missing)*config.Shard.Count()
		cmd.PrintErrf("The openings have %d more positions. To hold them all, give --positions %d or more.\n", summary.Missing, enough)
	case summary.Positions < size:
		cmd.PrintErrln("These openings lead to no more positions worth searching.")
	case summary.Searched == 0:
		cmd.PrintErrf("Nothing to search. To extend the book, give --positions above %d.\n", max(summary.Positions, config.Positions))
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s holds %d positions, %d of them new, after %v.\n",
		config.Path, summary.Positions, summary.Searched, time.Since(start).Round(time.Second))
	return err
}

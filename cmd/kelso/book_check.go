package main

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/book/build"
)

func newBookCheckCommand() *cobra.Command {
	var job bookJob
	cmd := &cobra.Command{
		Use:   "check FILE",
		Short: "Search a book's moves more deeply, and repair what fails",
		Long: "Search again, with more nodes, the positions that the book's own moves lead to:\n" +
			"the most played and the most dangerous first. FILE takes the new values, and each\n" +
			"move that is refuted is printed. The same command resumes a check that was stopped.",
		Example: "  kelso book check mine.book --positions 500\n" +
			"  kelso book check mine.book --lost match.pdn --positions 0\n" +
			"  kelso book check checked.book --from embedded",
	}
	cmd.Flags().IntVar(&job.config.Positions, "positions", 100, "check the `N` positions that matter most")
	cmd.Flags().Uint32Var(&job.config.Nodes, "nodes", 16_000_000, "search `N` nodes in each")
	lostFile := cmd.Flags().String("lost", "", "first search the openings of the decisive games in a PDN `FILE`")
	job.addFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := job.prepare(args, 0)
		var lost *build.Openings
		if err == nil && *lostFile != "" {
			lost, err = build.ReadLosses(cmd.Context(), *lostFile, filesOf(cmd), job.plies, job.refuse)
		}
		if err != nil {
			return err
		}
		return cmp.Or(runBookCheck(cmd, job.config, lost), job.refused)
	}
	return cmd
}

func runBookCheck(cmd *cobra.Command, config build.Config, lost *build.Openings) error {
	start := time.Now()
	// There is no bar, since what a check finds decides how long it takes.
	config.Saved = func(searched int) { cmd.PrintErrf("saved %d deeper searches\n", searched) }
	findings, err := build.Check(cmd.Context(), config, lost)
	if err != nil {
		return err
	}
	if cmd.Context().Err() != nil {
		cmd.PrintErrln("Stopped. Run the same command to go on.")
	} else if findings.Searched == 0 {
		cmd.PrintErrf("Nothing to search: those positions have had %d nodes. Raise --nodes or --positions.\n", config.Nodes)
	}
	var report strings.Builder
	for _, r := range findings.Refuted {
		fmt.Fprintf(&report, "%v  %v falls from %+d to %+d; the best is %v, at %+d\n", r.Position, r.Refuted.Move, r.Before, r.Refuted.Value, r.Best.Move, r.Best.Value)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%sChecked %s in %v. Positions searched: %d. Moves refuted: %d.\n",
		&report, config.Path, time.Since(start).Round(time.Second), findings.Searched, len(findings.Refuted))
	return err
}

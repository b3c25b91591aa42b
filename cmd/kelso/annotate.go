package main

import (
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/analysis/summary"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/web/report"
)

func newAnnotateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "annotate [FILE|-]...",
		Short: "Mark the mistakes in games",
		Long: `Write games back as PDN with a score for each move, and the move that lost the
game. Each mistake gets a mark, its refutation and the better line. Your own
tags, comments and variations stay, and the input is never changed.

With --player and --summary, report on one player instead: results by ballot and
colour, mistakes by phase, and the positions that went wrong more than once.`,
		Example: `  kelso annotate club.pdn --out club-annotated.pdn
  kelso annotate game.pdn --time 1s --html game.html
  kelso annotate manuscript.pdn --variations
  kelso annotate archive.pdn --nodes 10000 --json
  kelso annotate club.pdn --player "Ann Lee" --summary --html ann.html`,
	}
	var asJSON, summarise bool
	var names []string
	var page pageFlag
	var settings review.Settings
	cmd.Flags().BoolVar(&settings.Variations, "variations", false, "review the side lines too")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each move, or one for a summary")
	cmd.Flags().VarPF(&page, "html", "", "write one page with a board and a graph: to --html=FILE, the .html file named, or the output").NoOptDefVal = "true"
	cmd.Flags().BoolVar(&summarise, "summary", false, "report on the games of one --player")
	cmd.Flags().StringArrayVar(&names, "player", nil, "the `NAME` for --summary; give it again for another spelling")
	cmd.MarkFlagsMutuallyExclusive("json", "html")
	search := addSearchFlags(cmd, "move", 100*time.Millisecond)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if err := checkSummaryFlags(cmd, summarise, names); err != nil {
			return err
		}
		if args, err = page.takeFile(args, &search.job.Out); err != nil {
			return err
		}
		if search.job.Inputs, err = gameFiles(cmd, args); err != nil {
			return err
		}
		engines, err := search.newEngines(cmd, review.Hash(search.settings.Limits))
		if err != nil {
			return err
		}
		defer engines.Close()
		settings.Limits = search.settings.Limits
		if summarise {
			request := summary.Request{Names: names, Limits: settings.Limits, Format: summary.Summary.Text}
			if asJSON {
				request.Format = summary.Summary.JSON
			} else if page.wanted {
				request.Format = report.Summary
			}
			return request.Run(cmd.Context(), connect(cmd, search.job), engines)
		}
		task := review.PDNTask(engines, settings)
		if asJSON {
			task = review.JSONTask(engines, settings)
		} else if page.wanted {
			if task, err = report.Task(engines, settings); err != nil {
				return err
			}
		}
		return runBatch(cmd, search.job, task)
	}
	return cmd
}

func checkSummaryFlags(cmd *cobra.Command, summarise bool, names []string) error {
	switch {
	case summarise && (len(names) == 0 || slices.Contains(names, "")):
		return cli.Usagef("--summary needs --player NAME")
	case summarise && (cmd.Flags().Changed("shard") || cmd.Flags().Changed("variations")):
		return cli.Usagef("--summary takes the main lines of all the games, so it goes with neither --shard nor --variations")
	case !summarise && len(names) > 0:
		return cli.Usagef(`--player needs --summary; to annotate one player's games, pipe "kelso pdn find --player NAME" in`)
	}
	return nil
}

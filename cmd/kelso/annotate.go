package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/web/report"
)

func newAnnotateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "annotate [FILE|-]...",
		Short: "Mark the mistakes in games",
		Long: `Write games back as PDN with a score for each move, a mark and the better line
for each mistake, and the move that lost the game. Your own tags, comments and
variations stay, and the input is never changed.`,
		Example: `  kelso annotate club.pdn --out club-annotated.pdn
  kelso annotate game.pdn --time 1s --html game.html
  kelso annotate manuscript.pdn --variations
  kelso annotate archive.pdn --nodes 10000 --json`,
	}
	var asJSON bool
	var page pageFlag
	var settings review.Settings
	cmd.Flags().BoolVar(&settings.Variations, "variations", false, "review the side lines too")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each move")
	cmd.Flags().VarPF(&page, "html", "", "write one page with a board and a graph: to --html=FILE, the .html file named, or the output").NoOptDefVal = "true"
	cmd.MarkFlagsMutuallyExclusive("json", "html")
	search := addSearchFlags(cmd, "move", 100*time.Millisecond)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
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

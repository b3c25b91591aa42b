package main

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/system/cli"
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
  kelso annotate archive.pdn --nodes 10000 --json`,
	}
	var asJSON, asHTML bool
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each move")
	cmd.Flags().BoolVar(&asHTML, "html", false, "write one page with a board and a graph, to the .html file named or to the output")
	cmd.MarkFlagsMutuallyExclusive("json", "html")
	search := addSearchFlags(cmd, "move", 100*time.Millisecond)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if page := slices.IndexFunc(args, isPageName); asHTML && page >= 0 {
			if search.job.Out != "" {
				return cli.Usagef("the page is named twice: %s and %s", args[page], search.job.Out)
			}
			search.job.Out = args[page]
			args = slices.Delete(args, page, page+1)
		}
		if search.job.Inputs, err = gameFiles(cmd, args); err != nil {
			return err
		}
		engines, err := search.newEngines(cmd)
		if err != nil {
			return err
		}
		defer engines.Close()
		task := review.PDNTask(engines, search.settings.Limits)
		if asJSON {
			task = review.JSONTask(engines, search.settings.Limits)
		} else if asHTML {
			if task, err = review.HTMLTask(engines, search.settings.Limits); err != nil {
				return err
			}
		}
		return runBatch(cmd, search.job, task)
	}
	return cmd
}

func isPageName(name string) bool {
	extension := strings.ToLower(filepath.Ext(name))
	return extension == ".html" || extension == ".htm"
}

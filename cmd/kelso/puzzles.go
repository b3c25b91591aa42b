package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/puzzle"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

// puzzleNodes is a limit in nodes, not time, so that a busy machine makes puzzles as sound as an idle one's.
const puzzleNodes = 4000

func newPuzzlesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "puzzles [FILE|-]...",
		Short: "Find puzzles in games",
		Long: `Find the positions in which exactly one move wins, or exactly one saves the game,
and write them as problems for "kelso problem", "kelso diagram" and the study
board. Each has its solution, its source, and a difficulty from 1 to 5.

The limit is that of a first look at each position. What that finds is checked by
searches 64 times as long, and is marked as estimated unless it is proven.
Tables from "kelso endgame build" prove more.

Duplicates are dropped. Puzzles among the input are kept as they are, so the
command also merges the PDN files of shards.`,
		Example: `  kelso puzzles club.pdn --out puzzles.pdn
  kelso diagram puzzles.pdn --print --bottom mover --out sheets.html
  kelso puzzles archive.pdn --shard 1/8 --out shard-1.pdn --resume`,
	}
	var maker puzzle.Maker
	cmd.Flags().BoolVar(&maker.JSON, "json", false, "print one JSON object for each puzzle")
	search := addSearchFlags(cmd, "position", 0)
	cmd.Flag("time").Usage = "`TIME` for each position, as in 10ms"
	cmd.Flag("nodes").Usage += fmt.Sprintf(" (%d if no limit is given)", puzzleNodes)

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if search.job.Inputs, err = gameFiles(cmd, args); err != nil {
			return err
		}
		limits := &search.settings.Limits
		if *limits == (engine.Limits{}) && !cmd.Flags().Changed("nodes") {
			limits.Nodes = puzzleNodes
		}
		engines, err := search.newEngines(cmd, review.Hash(*limits))
		if err != nil {
			return err
		}
		defer engines.Close()
		maker.Limits = *limits
		if err = runBatch(cmd, search.job, maker.Task(engines)); err == nil || errors.Is(err, cli.ErrReported) {
			fmt.Fprintln(cmd.ErrOrStderr(), "puzzles:", maker.Count())
		}
		return err
	}
	return cmd
}

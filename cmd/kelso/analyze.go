package main

import (
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/endgame/advice"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func analysisCommands() []*cobra.Command {
	return []*cobra.Command{newAnalyzeCommand(), newProblemCommand(), newPrepareCommand()}
}

func newAnalyzeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "analyze [FEN|FILE|-]...",
		Aliases: []string{"analyse"},
		Short:   "Analyse positions",
		Long: `Analyse positions: FENs, files of one FEN a line, PDN files, or - for standard
input. With none, analyse the start position. A PDN problem is taken at its
setup, and a game from the usual start at its last position.`,
		Example: `  kelso analyze --moves "11-15 23-19" --multipv all
  kelso analyze W:W19,27,31:B5,12,17 --solve --time 10s
  kelso analyze positions.fen --nodes 10000 --csv --out labels.csv`,
	}
	var (
		request       analysis.Request
		multiPV       string
		asJSON, asCSV bool
	)
	flags := cmd.Flags()
	flags.StringVar(&request.Moves, "moves", "", "play these `MOVES` first, as in \"11-15 23-19\"")
	flags.BoolVar(&request.Final, "final", false, "take a PDN problem's last position instead of its setup")
	flags.BoolVar(&request.Solve, "solve", false, "try to prove the result of each line, draws included, and stop when that is done")
	flags.StringVar(&multiPV, "multipv", "1", "score the best `N` moves, or all")
	flags.BoolVar(&request.WholeLines, "whole-lines", false, "print each line to its end, as JSON and CSV always do")
	flags.BoolVar(&asJSON, "json", false, "print one JSON object for each position")
	flags.BoolVar(&asCSV, "csv", false, "print CSV, with a row for each line")
	cmd.MarkFlagsMutuallyExclusive("json", "csv")
	search := addSearchFlags(cmd, "position", time.Second, "MultiPV")
	search.ofPositions = true

	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		lines, err := analysis.MultiPV(multiPV)
		if err != nil {
			return cli.Usagef("--multipv %v", err)
		}
		if request.Moves != "" {
			var more []string
			more, args = analysis.SplitMoves(args)
			request.Moves += " " + strings.Join(more, " ")
		}
		search.job.Inputs = analysis.Inputs(args)
		search.settings.Solve = request.Solve
		engines, err := search.newEngines(cmd, lines)
		if err != nil {
			return err
		}
		defer engines.Close()
		if asJSON {
			request.Format = analysis.JSON
		} else if asCSV {
			request.Format = analysis.CSV
		} else {
			request.Estimates = new(advice.Estimates)
			defer search.advise(cmd, engines, request.Estimates)
		}
		request.Limits, request.Live = search.settings.Limits, len(args) <= 1 && search.job.Inputs[0].FEN != ""
		return runBatch(cmd, search.job, request.Task(engines))
	}
	return cmd
}

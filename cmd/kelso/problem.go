package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/endgame/advice"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newProblemCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "problem FEN|FILE|-...",
		Short: "Solve and check composed problems",
		Long: `Solve each problem: its result, every key move, the solution with its main
defences, and the duals. Say where a file's result or its own solution is wrong,
and exit with 1 if so. Finding the keys and the solution takes a few times the limit,
and at most twenty.

Nearly every proof ends in the endgame tables. So when a result stays an estimate,
"kelso endgame build" helps more than time does.`,
		Example: `  kelso problem W:W19,27,31:B5,12,17
  kelso problem manuscript.pdn --time 10s --pdn --out checked.pdn`,
	}
	var asJSON, asPDN bool
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each problem")
	cmd.Flags().BoolVar(&asPDN, "pdn", false, "write the problems back as PDN, with the findings as notes")
	cmd.MarkFlagsMutuallyExclusive("json", "pdn")
	search := addSearchFlags(cmd, "result", 2*time.Second)
	search.settings.Solve, search.ofPositions = true, true

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cli.Usagef("name a FEN, a file of problems, or - for standard input")
		}
		search.job.Inputs = analysis.Inputs(args)
		engines, err := search.newEngines(cmd)
		if err != nil {
			return err
		}
		defer engines.Close()
		checker := problem.Checker{Limits: search.settings.Limits}
		if asJSON {
			checker.Format = problem.JSON
		} else if asPDN {
			checker.Format = problem.PDN
		} else {
			checker.Estimates = new(advice.Estimates)
			defer search.advise(cmd, engines, checker.Estimates)
		}
		return runBatch(cmd, search.job, checker.Task(engines))
	}
	return cmd
}

package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/internal/dev/train"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

func newTuneCommand() *cobra.Command {
	tune := train.Tune{Nodes: 10_000, Rate: 0.02}
	return withTuneFlags(&tune, &cobra.Command{
		Use:   "tune",
		Short: "Tune the constants of play by SPSA, and print them",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return runTuning(cmd, &tune, func(report func(int)) (any, error) { return tune.Play(cmd.Context(), report) })
		},
	})
}

func newTuneSolverCommand() *cobra.Command {
	tune := train.Tune{Nodes: 400_000, Rate: 0.006}
	return withTuneFlags(&tune, &cobra.Command{
		Use:   "tune-solver wide|deep|finisher FILE...",
		Short: "Tune one solver on FENs that are labelled win, proof or draw, and print it",
		Args:  cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			start, known := map[string]tuning.Solver{"wide": tuning.Wide(), "deep": tuning.Deep(), "finisher": tuning.Finisher()}[args[0]]
			if !known {
				return cli.Usagef("the solver must be wide, deep or finisher, not %q", args[0])
			}
			problems, err := readProblems(cmd, args[1:])
			if err != nil {
				return err
			}
			return runTuning(cmd, &tune, func(report func(int)) (any, error) {
				return tune.Solver(cmd.Context(), start, problems, report)
			})
		},
	})
}

func withTuneFlags(tune *train.Tune, command *cobra.Command) *cobra.Command {
	flags := command.Flags()
	flags.Uint64Var(&tune.Seed, "seed", 1, "seed of the positions and the steps")
	flags.IntVar(&tune.Pairs, "pairs", 10000, "pairs of constants to compare")
	flags.Uint64Var(&tune.Nodes, "nodes", tune.Nodes, "nodes for each search")
	flags.Float64Var(&tune.Rate, "rate", tune.Rate, "share of a step by which a lead of one first moves a constant")
	flags.IntVar(&tune.Threads, "threads", runtime.NumCPU(), "pairs compared at once")
	return command
}

func runTuning(cmd *cobra.Command, tune *train.Tune, run func(report func(pairs int)) (any, error)) error {
	if tune.Pairs < 1 || tune.Nodes < 1 || tune.Threads < 1 || !(tune.Rate > 0 && tune.Rate <= 1) {
		return cli.Usagef("--pairs, --nodes and --threads must each be at least 1, and --rate above 0 and at most 1")
	}
	tune.Tables = openTables(cmd)
	defer tune.Tables.Close()
	bar := progress.New(cmd.ErrOrStderr(), "tuning", int64(tune.Pairs))
	tuned, err := run(func(pairs int) { bar.Add(int64(pairs)) })
	bar.Close()
	// An interrupted run still prints what it has learned.
	fmt.Fprintf(cmd.OutOrStdout(), "%#v\n", tuned)
	return err
}

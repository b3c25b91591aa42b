package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/cli"
	"github.com/kelso-checkers/kelso/internal/progress"
	"github.com/kelso-checkers/kelso/internal/train"
)

func newTuneCommand() *cobra.Command {
	var tune train.Tune
	command := &cobra.Command{
		Use:   "tune",
		Short: "Tune the search's constants by SPSA, and print them",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if tune.Pairs < 1 || tune.Nodes < 1 || tune.Threads < 1 || !(tune.Rate > 0 && tune.Rate <= 1) {
				return cli.Usagef("--pairs, --nodes and --threads must each be at least 1, and --rate above 0 and at most 1")
			}
			tune.Tables = openTables(cmd)
			defer tune.Tables.Close()
			bar := progress.New(cmd.ErrOrStderr(), "tuning", int64(tune.Pairs))
			constants, err := tune.Run(cmd.Context(), func(pairs int) { bar.Add(int64(pairs)) })
			bar.Close()
			// An interrupted run still prints what it has learned.
			fmt.Fprintf(cmd.OutOrStdout(), "%#v\n", constants)
			return err
		},
	}
	flags := command.Flags()
	flags.Uint64Var(&tune.Seed, "seed", 1, "seed of the openings and the steps")
	flags.IntVar(&tune.Pairs, "pairs", 10000, "pairs of games to play")
	flags.Uint64Var(&tune.Nodes, "nodes", 10000, "nodes for each move")
	flags.Float64Var(&tune.Rate, "rate", 0.02, "share of a step by which one game first moves a constant")
	flags.IntVar(&tune.Threads, "threads", runtime.NumCPU(), "games played at once")
	return command
}

package main

import (
	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/dev/calibrate"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

func newCalibrateCommand() *cobra.Command {
	command := &cobra.Command{Use: "calibrate", Short: "Fit the chances of a win, a draw and a loss"}
	command.AddCommand(newGatherCommand(), newCalibrateFitCommand(), newCalibrateCheckCommand())
	return command
}

func newGatherCommand() *cobra.Command {
	command := &cobra.Command{Use: "gather", Short: "Print positions with their values and their searches", Args: cobra.NoArgs}
	var g calibrate.Gathering
	flags := command.Flags()
	flags.Uint64Var(&g.Seed, "seed", 1, "chooses the positions")
	flags.IntVar(&g.Cases, "cases", 1000, "positions to print")
	flags.IntVar(&g.FewestPieces, "fewest", 6, "fewest pieces in a position")
	flags.IntVar(&g.MostPieces, "most", 18, "most pieces in a position")
	flags.StringVar(&g.Tables, "tables", "", "`folder` of endgame tables for finding the values")
	flags.Uint64Var(&g.Nodes, "nodes", 45000, "nodes for the defender's moves in a play-out")
	flags.IntVar(&g.Deep, "deep", 8, "give one position in `N` a long search")
	known := flags.Bool("known", false, "take the positions from standard input, each a FEN and win, draw or loss")
	command.RunE = func(cmd *cobra.Command, _ []string) error {
		if *known {
			return g.RunKnown(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		}
		if g.FewestPieces < 6 || g.MostPieces > 24 || g.FewestPieces > g.MostPieces {
			return cli.Usagef("--fewest and --most must be in order, from 6 to 24")
		}
		return g.Run(cmd.Context(), cmd.OutOrStdout())
	}
	return command
}

func newCalibrateCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use: "check", Short: "Set the model's chances beside the values of the cases on standard input", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return calibrate.Check(cmd.InOrStdin(), cmd.OutOrStdout()) },
	}
}

func newCalibrateFitCommand() *cobra.Command {
	command := &cobra.Command{Use: "fit", Short: "Fit the model to the cases on standard input", Args: cobra.NoArgs}
	out := command.Flags().String("out", "internal/core/odds/fitted.go", "Go `file` to write")
	command.RunE = func(cmd *cobra.Command, _ []string) error {
		source, err := calibrate.Fit(cmd.InOrStdin())
		if err != nil {
			return err
		}
		return guard.WriteBytes(*out, source)
	}
	return command
}

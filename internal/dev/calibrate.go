package main

import (
	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/dev/calibrate"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

func newCalibrateCommand() *cobra.Command {
	command := &cobra.Command{Use: "calibrate", Short: "Fit the chances of a win, a draw and a loss", Args: cobra.NoArgs}
	games := command.Flags().Int("games", 800, "games to play")
	nodes := command.Flags().Uint64("nodes", 10000, "nodes for each move")
	out := command.Flags().String("out", "internal/core/odds/fitted.go", "Go `file` to write")
	command.RunE = func(cmd *cobra.Command, _ []string) error {
		source, err := calibrate.Run(cmd.Context(), *games, *nodes, cmd.OutOrStdout())
		if err != nil {
			return err
		}
		return guard.WriteBytes(*out, source)
	}
	return command
}

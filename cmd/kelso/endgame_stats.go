package main

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/endgame/stats"
)

func newEndgameStatsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Count the wins, losses and draws in the tables",
		Long: "Count the wins, losses and draws for the side to move. The longest distance is\n" +
			"the most plies that a win needs to reach a capture, a man's move or the end.",
		Example: "  kelso endgame stats\n  kelso endgame stats --splits --pieces 4 --json",
		Args:    cobra.NoArgs,
	}
	flags := newEndgameFlags(cmd, 0, "count the tables of up to so many pieces (default: all that are found)")
	bySplit := cmd.Flags().Bool("splits", false, "give a line for each material split, not for each number of pieces")
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object a line")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		scope, err := flags.scopeToRead(cmd)
		if err != nil {
			return err
		}
		rows, fault := stats.Collect(flags.where, scope, *bySplit)
		if *asJSON {
			return stats.WriteJSON(cmd.OutOrStdout(), rows, fault)
		}
		return cmp.Or(stats.WriteText(cmd.OutOrStdout(), rows), fault)
	}
	return cmd
}

package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/dev/load"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newLoadCommand() *cobra.Command {
	var plan load.Plan
	cmd := &cobra.Command{
		Use:   "load KELSO",
		Short: "Measure kelso serve under many games, or kill it under them",
		Long: `Start the program KELSO as a server on loopback, with a temporary data folder,
and play random games on it as the page does. Report the time from sending a
move to its arrival on the opponent's stream, and the server's peak memory.
Fail if any move that the server acknowledged is missing at the end.`,
		Example: "  go run ./internal/dev load ./kelso --stored 200000\n" +
			"  go run ./internal/dev load ./kelso --games 200 --greedy\n" +
			"  go run ./internal/dev load ./kelso --games 200 --pace 50ms --kills 50 --time 1s",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if plan.Kelso = args[0]; plan.Pace <= 0 || plan.Time <= 0 || plan.Games < 1 {
				return cli.Usagef("--games, --pace and --time must be more than zero")
			}
			report, err := load.Run(cmd.Context(), plan)
			if report != nil {
				fmt.Fprint(cmd.OutOrStdout(), report)
			}
			return err
		},
	}
	set := cmd.Flags()
	set.IntVar(&plan.Games, "games", 2000, "games between people at once")
	set.BoolVar(&plan.Greedy, "greedy", false, "add one client that takes all that its limits allow, and one that asks for hints and studies")
	set.IntVar(&plan.BotGames, "bot-games", 8, "games against Orion beside them")
	set.DurationVar(&plan.Pace, "pace", 2*time.Second, "the time between a game's moves")
	set.DurationVar(&plan.Time, "time", 2*time.Minute, "how long to measure, once every game is under way and the kills are over")
	set.IntVar(&plan.Stored, "stored", 0, "games to put in the store beforehand")
	set.IntVar(&plan.Kills, "kills", 0, "times to kill the server and start it again")
	return cmd
}

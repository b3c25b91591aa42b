package main

import (
	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/match/report"
)

func newReportCommand() *cobra.Command {
	var f summaryFlags
	var job report.Job
	command := &cobra.Command{
		Use:   "report FILE...",
		Short: "Summarise, rate or merge the games of matches",
		Long: `Summarise the games that "kelso match --out" or another program recorded. The
files of different matches are pooled into one rating list; --out and --sprt take
those of one match. A game that is in two files counts once. A match may still be running.`,
		Example: `  kelso report games.pdn --by-opening --decisive hard.pdn
  kelso report last-week.pdn today.pdn --anchor old=2000
  kelso report shard-*.pdn --sprt 0,5 --out all.pdn`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			job.Names, job.Files, job.Questions = names, filesOf(cmd), f.questions()
			job.Stdout, job.Stderr = cmd.OutOrStdout(), cmd.ErrOrStderr()
			return job.Run(cmd.Context())
		},
	}
	f.declare(command)
	command.Flags().StringVar(&job.Out, "out", "", "also write the games, merged and in order, to `FILE`")
	command.Flags().StringVar(&job.Decisive, "decisive", "", "also write the openings from which a game was won to `FILE`, for match --openings")
	addEncodingFlag(command)
	return command
}

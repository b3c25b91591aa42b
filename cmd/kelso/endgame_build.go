package main

import (
	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/endgame/build"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newEndgameBuildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Build the larger tables",
		Long: "Build the tables that are missing or damaged. A build that is stopped, in\n" +
			"whatever way, goes on from where it was when it is run again.",
		Example: "  kelso endgame build --pieces 6\n  kelso endgame build --pieces 8 --balanced --dry-run\n" +
			"  kelso endgame build --pieces 8 --balanced --memory 6GiB --dir /shared/tables --shard 2/4",
		Args: cobra.NoArgs,
	}
	flags := newEndgameFlags(cmd, 6, "build the tables of up to so many pieces")
	flags.addThreads(cmd)
	var job build.Job
	balanced := cmd.Flags().Bool("balanced", false, "beyond six pieces, only the tables with at most four a side")
	memory := cmd.Flags().String("memory", "", "the most memory to use, a `size` such as 8GiB (default: up to 3/8 of what there is)")
	cmd.Flags().Var(&job.Shard, "shard", "be one of N builds that share the folder and the work")
	cmd.Flags().BoolVar(&job.DryRun, "dry-run", false, "only state the disk and memory needed")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if cmd.Flags().Changed("memory") {
			if job.Memory, err = build.ParseSize(*memory); err != nil {
				return cli.Usagef("--memory: %v", err)
			}
		}
		job.Where, job.Scope, job.Threads = flags.where, index.NewScope(flags.pieces, *balanced), flags.threads
		return job.Run(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr())
	}
	return cmd
}

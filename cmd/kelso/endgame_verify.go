package main

import (
	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/endgame/verify"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newEndgameVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check the tables",
		Long: "Check every checksum, then every value against the values after its moves, and\n" +
			"every stored distance. All but the checksums takes far longer than building\n" +
			"does, so beyond six pieces check a sample.",
		Example: "  kelso endgame verify --quick\n  kelso endgame verify --pieces 5\n  kelso endgame verify --sample 10000000",
		Args:    cobra.NoArgs,
	}
	flags := newEndgameFlags(cmd, 0, "check the tables of up to so many pieces (default: all that are found)")
	flags.addThreads(cmd)
	var job verify.Job
	cmd.Flags().BoolVar(&job.Quick, "quick", false, "check only the checksums")
	cmd.Flags().Int64Var(&job.Sample, "sample", 0, "after the checksums, check only `N` random positions")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if cmd.Flags().Changed("sample") && (job.Sample < 1 || job.Quick) {
			return cli.Usagef("--sample must be above zero, and does not go with --quick")
		}
		if job.Scope, err = flags.scopeToRead(cmd); err != nil {
			return err
		}
		job.Where, job.Threads = flags.where, flags.threads
		return job.Run(cmd.Context(), cmd.OutOrStdout(), cmd.ErrOrStderr())
	}
	return cmd
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/verify"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/progress"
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
	quick := cmd.Flags().Bool("quick", false, "check only the checksums")
	sample := cmd.Flags().Int64("sample", 0, "after the checksums, check only `N` random positions")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if cmd.Flags().Changed("sample") && (*sample < 1 || *quick) {
			return cli.Usagef("--sample must be above zero, and does not go with --quick")
		}
		return runEndgameVerify(cmd, flags, *quick, *sample)
	}
	return cmd
}

func runEndgameVerify(cmd *cobra.Command, flags *endgameFlags, quick bool, sample int64) error {
	scope, err := flags.scopeToRead(cmd)
	if err != nil {
		return err
	}
	faults := verify.Checksums(flags.where, scope)
	for _, fault := range faults {
		cmd.PrintErrln("kelso:", fault)
	}
	if len(faults) > 0 {
		return fmt.Errorf("some tables are missing or damaged (to mend: %s)", flags.where.BuildCommand(scope))
	}
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "The checksums of all tables of up to %v match.\n", scope); err != nil || quick {
		return err
	}
	if sample > 0 {
		return verifyEndgameSample(cmd, flags, scope, sample)
	}
	for pieces := 2; pieces <= scope.Pieces; pieces++ {
		if err := verifyEndgameContents(cmd, flags, scope.UpTo(pieces)); err != nil {
			return err
		}
	}
	return nil
}

func verifyEndgameSample(cmd *cobra.Command, flags *endgameFlags, scope index.Scope, count int64) error {
	bar := progress.New(cmd.ErrOrStderr(), "checking", count)
	err := verify.Sample(cmd.Context(), flags.where, scope, count, flags.threads, bar.Add)
	if bar.Close(); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "All %d random positions agree with their successors.\n", count)
	return err
}

func verifyEndgameContents(cmd *cobra.Command, flags *endgameFlags, scope index.Scope) error {
	pieces := scope.Pieces
	stated, err := flags.where.Summarize(scope.Splits(pieces)...)
	if err != nil {
		return err
	}
	bar := progress.New(cmd.ErrOrStderr(), fmt.Sprintf("%d pieces", pieces), int64(stated.Positions()))
	tally, err := verify.Contents(cmd.Context(), flags.where, scope, flags.threads, func(done uint64) { bar.Add(int64(done)) })
	bar.Close()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "All %d positions of %d pieces agree with their successors.\n", tally.Positions(), pieces)
	return err
}

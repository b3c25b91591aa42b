package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/verify"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

func newEndgameVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check the tables",
		Long: "Check every checksum, then every value against the values after its moves, and\n" +
			"every stored distance. All but the checksums takes longer than building does.",
		Example: "  kelso endgame verify --quick\n  kelso endgame verify --pieces 5",
		Args:    cobra.NoArgs,
	}
	flags := newEndgameFlags(cmd, 0, "check the tables of up to so many pieces (default: all that are found)")
	flags.addThreads(cmd)
	quick := cmd.Flags().Bool("quick", false, "check only the checksums")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return runEndgameVerify(cmd, flags, *quick) }
	return cmd
}

func runEndgameVerify(cmd *cobra.Command, flags *endgameFlags, quick bool) error {
	most, err := flags.piecesToRead(cmd)
	if err != nil {
		return err
	}
	sound := true
	for pieces := 2; pieces <= most; pieces++ {
		for _, fault := range verify.Checksums(flags.where, pieces) {
			sound = false
			cmd.PrintErrln("kelso:", fault)
		}
	}
	if !sound {
		return fmt.Errorf("some tables are missing or damaged (to mend: %s)", flags.where.BuildCommand(most))
	}
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "The checksums of all tables of up to %d pieces match.\n", most); err != nil || quick {
		return err
	}
	for pieces := 2; pieces <= most; pieces++ {
		if err := verifyEndgameContents(cmd, flags, pieces); err != nil {
			return err
		}
	}
	return nil
}

func verifyEndgameContents(cmd *cobra.Command, flags *endgameFlags, pieces int) error {
	var places uint64
	for _, split := range index.Splits(pieces) {
		places += split.Size()
	}
	bar := progress.New(cmd.ErrOrStderr(), fmt.Sprintf("%d pieces", pieces), int64(places))
	tally, err := verify.Contents(cmd.Context(), flags.where, pieces, flags.threads, func(done uint64) { bar.Add(int64(done)) })
	bar.Close()
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "All %d positions of %d pieces agree with their successors.\n", tally.Positions(), pieces)
	return err
}

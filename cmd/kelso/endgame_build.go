package main

import (
	"fmt"
	"time"

	"github.com/pbnjay/memory"
	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/build"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

func newEndgameBuildCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "build",
		Short: "Build the larger tables",
		Long: "Build the tables that are missing or damaged. A build that is stopped, in\n" +
			"whatever way, goes on from the last finished table when it is run again.",
		Example: "  kelso endgame build --pieces 6\n  kelso endgame build --pieces 7 --dry-run",
		Args:    cobra.NoArgs,
	}
	flags := newEndgameFlags(cmd, 6, "build the tables of up to so many pieces")
	flags.addThreads(cmd)
	dryRun := cmd.Flags().Bool("dry-run", false, "only state the disk and memory needed")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return runEndgameBuild(cmd, flags, *dryRun) }
	return cmd
}

func runEndgameBuild(cmd *cobra.Command, flags *endgameFlags, dryRun bool) error {
	out, dir := cmd.OutOrStdout(), flags.where.Dir
	if flags.pieces < flags.where.FirstOnDisk() {
		_, err := fmt.Fprintf(out, "Nothing to build: the tables of up to %d pieces are part of Kelso.\n", flags.where.FirstOnDisk()-1)
		return err
	}
	plan := build.NewPlan(flags.where, flags.pieces, flags.threads)
	if plan.Splits() == 0 {
		_, err := fmt.Fprintf(out, "Nothing to build: the tables of up to %d pieces are complete in %s.\n", flags.pieces, dir)
		return err
	}
	need := plan.MemoryBytes()
	fmt.Fprintf(out, "Material splits to build in %s: %d. They need about %s of disk and %s of memory.\n",
		dir, plan.Splits(), tableSize(plan.DiskBytes()), tableSize(need))
	if have := memory.TotalMemory(); have != 0 && need > have {
		return fmt.Errorf("this machine has only %s of memory", tableSize(have))
	}
	if dryRun {
		return nil
	}
	start := time.Now()
	if err := runEndgamePlan(cmd, plan); err != nil {
		return err
	}
	_, err := fmt.Fprintf(out, "The tables of up to %d pieces are complete, after %v.\n", flags.pieces, time.Since(start).Round(time.Second))
	if dir != endgame.DefaultDir() && !flags.where.NoEmbedded {
		_, err = fmt.Fprintf(out, "To use them, set the engine's option EndgamePath to %s.\n", dir)
	}
	return err
}

func runEndgamePlan(cmd *cobra.Command, plan *build.Plan) error {
	bar := progress.New(cmd.ErrOrStderr(), "solving", int64(plan.Places()))
	defer bar.Close()
	saved := 0
	return plan.Run(cmd.Context(), build.Observer{
		Progress: func(split index.Split, done uint64) {
			bar.Label(split.String())
			bar.Set(int64(done))
		},
		Saved: func(split index.Split, tally tablefile.Tally) {
			saved++
			bar.Clear()
			cmd.PrintErrf("%d/%d %v: %d positions\n", saved, plan.Splits(), split, tally.Positions())
		},
	})
}

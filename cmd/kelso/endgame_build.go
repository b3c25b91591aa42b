package main

import (
	"fmt"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/build"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/memory"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

type endgameBuild struct {
	*endgameFlags
	options          build.Options
	memory           string
	balanced, dryRun bool
}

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
	b := &endgameBuild{endgameFlags: newEndgameFlags(cmd, 6, "build the tables of up to so many pieces")}
	b.addThreads(cmd)
	cmd.Flags().BoolVar(&b.balanced, "balanced", false, "beyond six pieces, only the tables with at most four a side")
	cmd.Flags().StringVar(&b.memory, "memory", "", "the most memory to use, a `size` such as 8GiB (default: up to half of what the machine, container or job has)")
	cmd.Flags().Var(&b.options.Shard, "shard", "be one of N builds that share the folder and the work")
	cmd.Flags().BoolVar(&b.dryRun, "dry-run", false, "only state the disk and memory needed")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return b.run(cmd) }
	return cmd
}

func (b *endgameBuild) run(cmd *cobra.Command) (err error) {
	out, dir, scope := cmd.OutOrStdout(), b.where.Dir, index.NewScope(b.pieces, b.balanced)
	if b.options.Threads = b.threads; cmd.Flags().Changed("memory") {
		if b.options.Memory, err = build.ParseSize(b.memory); err != nil {
			return cli.Usagef("--memory: %v", err)
		}
	}
	if b.pieces < b.where.FirstOnDisk() {
		_, err := fmt.Fprintf(out, "Nothing to build: the tables of up to %d pieces are part of Kelso.\n", b.where.FirstOnDisk()-1)
		return err
	}
	plan := build.NewPlan(b.where, scope)
	if plan.Splits() == 0 {
		_, err := fmt.Fprintf(out, "Nothing to build: the tables of up to %v are complete in %s.\n", scope, dir)
		return err
	}
	if err := b.stateNeeds(cmd, plan); err != nil || b.dryRun {
		return err
	}
	start := time.Now()
	if err := b.carryOut(cmd, plan); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "The tables of up to %v are complete, after %v.\n", scope, time.Since(start).Round(time.Second))
	if dir != endgame.DefaultDir() && !b.where.NoEmbedded {
		_, err = fmt.Fprintf(out, "To use them, set the engine's option EndgamePath to %s.\n", dir)
	}
	return err
}

// stateNeeds settles the memory, and refuses a plan that the machine has no room for.
func (b *endgameBuild) stateNeeds(cmd *cobra.Command, plan *build.Plan) (err error) {
	if b.options.Memory, err = plan.Budget(b.threads, b.options.Memory, int64(memory.Total())); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Material splits to build in %s: %d. They need about %s of disk and %s of memory.\n",
		b.where.Dir, plan.Splits(), build.Size(plan.DiskBytes()), build.Size(b.options.Memory))
	return plan.CheckDisk()
}

func (b *endgameBuild) carryOut(cmd *cobra.Command, plan *build.Plan) error {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(b.options.HeapLimit()))
	bar := progress.New(cmd.ErrOrStderr(), "solving", plan.Work())
	defer bar.Close()
	start, saved := time.Now(), 0
	var latest build.Progress
	b.options.Progress = func(p build.Progress) {
		latest = p
		bar.Label(p.Split.String())
		bar.Set(p.Done())
	}
	b.options.Saved = func(split index.Split, tally tablefile.Tally) {
		saved++
		bar.Clear()
		cmd.PrintErrf("%d/%d %v: %d positions; about %v to go\n", saved, plan.Splits(), split, tally.Positions(),
			latest.TimeLeft(plan.Work(), time.Since(start)).Round(time.Second))
	}
	return plan.Run(cmd.Context(), b.options)
}

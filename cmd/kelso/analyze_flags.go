package main

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/endgame/advice"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

const maxAnalysisJobs = 1024

// searchFlags are the flags that the commands that search in batches share.
type searchFlags struct {
	job           batch.Job
	settings      analysis.Settings
	threads, hash int
	options       optionFlag
	defaultTime   time.Duration
	ofPositions   bool // each record is one position, and not a whole game
}

// addSearchFlags offers the engine options of a search and its tables, and any others that the command heeds.
func addSearchFlags(cmd *cobra.Command, unit string, defaultTime time.Duration, heeded ...string) *searchFlags {
	f := &searchFlags{defaultTime: defaultTime}
	flags, limits := cmd.Flags(), &f.settings.Limits
	flags.DurationVar(&limits.MoveTime, "time", 0, fmt.Sprintf("`TIME` for each %s, as in 500ms or 2s (%v if no limit is given)", unit, defaultTime))
	flags.IntVar(&limits.Depth, "depth", 0, "search `N` plies deep")
	flags.Uint64Var(&limits.Nodes, "nodes", 0, "search `N` nodes for each "+unit)
	flags.IntVar(&f.threads, "threads", 1, "`N` threads for each search, or all cores for one position and a time; with more than one, results vary from run to run")
	flags.IntVar(&f.hash, "hash", 0, "`MiB` of hash table for each job (default: sized from the limit, up to 64, or 256 for proofs)")
	flags.IntVar(&f.settings.Jobs, "jobs", 0, "run `N` searches at once (default: as many as fill the cores)")
	flags.Var(&f.job.Shard, "shard", "do only share `I/N` of the input")
	ignored := []string{"Level", "Seed", "Ponder", "Move Overhead", "Book", "BookFile", "MultiPV"}
	f.options.declare(cmd, slices.DeleteFunc(ignored, func(name string) bool { return slices.Contains(heeded, name) })...)
	f.options.anyway = []string{"book=off", "level=8"}
	addOutFlag(cmd, &f.job)
	addResumeFlag(cmd, &f.job)
	addEncodingFlag(cmd)
	return f
}

func (f *searchFlags) newEngines(cmd *cobra.Command, options ...analysis.Option) (analysis.Engines, error) {
	if err := f.checkLimits(cmd); err != nil {
		return nil, err
	}
	options = append(options, analysis.Option{Name: "Threads", Value: strconv.Itoa(f.threadsFor(cmd))})
	if cmd.Flags().Changed("hash") {
		options = append(options, analysis.Option{Name: "Hash", Value: strconv.Itoa(f.hash)})
	}
	given, err := f.options.parse(cmd)
	if err != nil {
		return nil, err
	}
	f.settings.Options = append(options, given...)
	engines, err := f.settings.NewEngines(cmd.ErrOrStderr())
	if err != nil {
		return nil, cli.Usagef("%w", err)
	}
	// With every processor searching, reading and writing would wait for preemption.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), engines.Threads()+1))
	f.job.Tables = engines[0].Tables
	return engines, nil
}

// advise ends a text report. It stays out of an output file, which may be resumed or joined to others.
func (f *searchFlags) advise(cmd *cobra.Command, engines analysis.Engines, estimates *advice.Estimates) {
	out := cmd.OutOrStdout()
	if f.job.Out != "" || f.job.Shard.Count() > 1 {
		out = cmd.ErrOrStderr()
	}
	fmt.Fprint(out, engines.Advise(estimates))
}

// threadsFor gives one position all the cores, which jobs cannot fill then. Only
// a search for a time gets them, since that does not repeat anyway.
func (f *searchFlags) threadsFor(cmd *cobra.Command) int {
	limits, changed := f.settings.Limits, cmd.Flags().Changed
	if f.ofPositions && limits.Nodes == 0 && limits.Depth == 0 && !changed("threads") && !changed("jobs") && analysis.IsOnePosition(cmd.Context(), f.job.Inputs) {
		return allCores()
	}
	return f.threads
}

// allCores returns as many threads as there are cores, within the range of the option.
func allCores() int { return min(runtime.GOMAXPROCS(0), 256) }

func (f *searchFlags) checkLimits(cmd *cobra.Command) error {
	limits := &f.settings.Limits
	for _, flag := range []struct {
		name     string
		positive bool
	}{{"time", limits.MoveTime > 0}, {"depth", limits.Depth > 0}, {"nodes", limits.Nodes > 0}, {"jobs", f.settings.Jobs > 0}} {
		if cmd.Flags().Changed(flag.name) && !flag.positive {
			return cli.Usagef("--%s must be more than 0", flag.name)
		}
	}
	if f.settings.Jobs > maxAnalysisJobs {
		return cli.Usagef("--jobs must be at most %d", maxAnalysisJobs)
	}
	if *limits == (engine.Limits{}) {
		limits.MoveTime = f.defaultTime
	}
	return nil
}

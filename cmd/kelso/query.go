package main

import (
	"runtime"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/query"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newQueryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "query",
		Short: "Answer requests in JSON, for programs in any language",
		Long: `Answer requests in JSON, one object a line on standard input and output.
Requests may be sent without waiting, and are answered in any order.

  id                     any string; it comes back
  op                     "position" (the rules), "move", "analyze", or "cancel"
  fen, moves             the start, and a list of moves from it
  nodes, depth, time_ms  the limits (one second if none is given)
  level, seed            for "move"
  multipv, solve         for "analyze"`,
		Example: `  echo '{"id":"a","op":"move","moves":["11-15"],"level":3}' | kelso query`,
		Args:    cobra.NoArgs,
	}
	var (
		pipe     query.Pipe
		settings analysis.Settings
		options  optionFlag
	)
	flags := cmd.Flags()
	flags.IntVar(&settings.Jobs, "jobs", 0, "run `N` searches at once (default: as many as fill the cores)")
	options.declare(cmd, "Level", "Seed", "MultiPV", "Ponder", "Move Overhead") // each request sets the first three
	flags.BoolVar(&pipe.CancelAtEnd, "cancel-at-end", false, "when the input ends, cut the searches short instead of finishing them")

	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if flags.Changed("jobs") && (settings.Jobs < 1 || settings.Jobs > maxAnalysisJobs) {
			return cli.Usagef("--jobs must be from 1 to %d", maxAnalysisJobs)
		}
		given, err := options.parse(cmd)
		if err != nil {
			return err
		}
		settings.Options = given
		fixedHash := slices.ContainsFunc(given, func(option analysis.Option) bool { return option.Name == "Hash" })
		engines, err := settings.NewEngines(cmd.ErrOrStderr())
		if err != nil {
			return cli.Usagef("%w", err)
		}
		defer engines.Close()
		for _, e := range engines {
			pipe.Searchers = append(pipe.Searchers, query.Searcher{Engine: e, FixedHash: fixedHash})
		}
		// With every processor searching, a cancel or an answer would wait for preemption.
		runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), engines.Threads()+2))
		return pipe.Serve(cmd.Context(), transform.NewReader(cmd.InOrStdin(), unicode.BOMOverride(transform.Nop)), cmd.OutOrStdout())
	}
	return cmd
}

package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/book/build"
	"github.com/kelso-checkers/kelso/internal/book/embedded"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

type bookBuildFlags struct {
	config         build.Config
	from, openings string
	plies          int
}

func newBookBuildCommand() *cobra.Command {
	var f bookBuildFlags
	cmd := &cobra.Command{
		Use:   "build FILE",
		Short: "Build or extend an opening book",
		Long: "Search the positions of the openings, then those that games from them are\n" +
			"likeliest to reach. If FILE exists it is extended, so the same command resumes\n" +
			"a build that was stopped.",
		Example: "  kelso book build mine.book --positions 1000\n" +
			"  kelso book build mine.book --openings repertoire.pdn --positions 5000\n" +
			"  kelso book build larger.book --from embedded --positions 50000",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" || args[0] == "-" {
				return cli.Usagef("name one FILE for the book; games to build it from go after --openings")
			}
			f.config.Path = args[0]
			return f.run(cmd)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.IntVar(&f.config.Positions, "positions", 1000, "stop when the book holds `N` positions in all")
	flags.Uint32Var(&f.config.Nodes, "nodes", 1_000_000, "search `N` nodes in each new position")
	flags.StringVar(&f.openings, "openings", "3move", "grow from a `DECK`: "+ballots.DeckNames+", or a file of PDN or FEN lines")
	flags.IntVar(&f.plies, "plies", 20, "take the first `N` plies of each game in that file")
	flags.StringVar(&f.from, "from", "", "take in the positions of another `BOOK`: a file, or embedded")
	flags.IntVar(&f.config.Threads, "threads", min(runtime.NumCPU(), 256), "search `N` positions at once")
	addEncodingFlag(cmd)
	return cmd
}

func (f *bookBuildFlags) check() error {
	switch c := f.config; {
	case c.Positions < 1 || c.Positions > bookfile.MaxEntries:
		return cli.Usagef("--positions must be from 1 to %d, not %d", bookfile.MaxEntries, c.Positions)
	case c.Nodes < 1:
		return cli.Usagef("--nodes must be at least 1")
	case c.Threads < 1 || c.Threads > 256:
		return cli.Usagef("--threads must be from 1 to 256, not %d", c.Threads)
	case f.plies < 0:
		return cli.Usagef("--plies cannot be negative")
	}
	return nil
}

func (f *bookBuildFlags) run(cmd *cobra.Command) (err error) {
	if err := f.check(); err != nil {
		return err
	}
	if f.from == "embedded" {
		f.config.Base, err = embedded.Pages().Contents()
	} else if f.from != "" {
		f.config.Base, err = bookfile.Load(f.from)
	}
	if err != nil {
		return err
	}
	var refused error
	f.config.Openings, err = build.ReadOpenings(cmd.Context(), f.openings, filesOf(cmd), f.plies, func(refusal error) {
		cmd.PrintErrln("kelso:", refusal)
		refused = cli.ErrReported
	})
	if err != nil {
		return err
	}
	if err := runBookBuild(cmd, f.config); err != nil {
		return err
	}
	return refused
}

func runBookBuild(cmd *cobra.Command, config build.Config) error {
	start := time.Now()
	var bar *progress.Bar // counts only this run's work, or its time left would be wrong
	config.Progress = func(positions int) {
		if bar == nil {
			bar = progress.New(cmd.ErrOrStderr(), "searching", int64(config.Positions-positions+1))
		}
		bar.Add(1)
	}
	if !progress.IsTerminal(cmd.ErrOrStderr()) {
		config.Saved = func(positions int) { cmd.PrintErrf("saved %d of %d positions\n", positions, config.Positions) }
	}
	summary, err := build.Run(cmd.Context(), config)
	if bar != nil {
		bar.Close()
	}
	if err != nil {
		return err
	}
	switch {
	case cmd.Context().Err() != nil:
		cmd.PrintErrln("Stopped. Run the same command to go on.")
	case summary.Missing > 0:
		cmd.PrintErrf("The openings have %d more positions. To hold them all, give --positions %d or more.\n", summary.Missing, summary.Positions+summary.Missing)
	case summary.Positions < config.Positions:
		cmd.PrintErrln("These openings lead to no more positions worth searching.")
	case summary.Searched == 0:
		cmd.PrintErrf("Nothing to search. To extend the book, give --positions above %d.\n", summary.Positions)
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s holds %d positions, %d of them new, after %v.\n",
		config.Path, summary.Positions, summary.Searched, time.Since(start).Round(time.Second))
	return err
}

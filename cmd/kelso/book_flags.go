package main

import (
	"runtime"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/book/build"
	"github.com/kelso-checkers/kelso/internal/book/embedded"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

// bookJob is what "book build" and "book check" share.
type bookJob struct {
	cmd            *cobra.Command
	config         build.Config
	from, openings string
	plies          int
	// refused is set once a game has been named as unreadable. The others are still used.
	refused error
}

// addFlags follows the command's own --positions and --nodes.
func (j *bookJob) addFlags(cmd *cobra.Command) {
	j.cmd = cmd
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&j.openings, "openings", "3move", "games begin with a `DECK`: "+ballots.DeckNames+", or a file of PDN or FEN lines")
	flags.IntVar(&j.plies, "plies", 20, "take the first `N` plies of each game in a file")
	flags.StringVar(&j.from, "from", "", "take in the positions of another `BOOK`: a file, or embedded")
	flags.IntVar(&j.config.Threads, "threads", min(runtime.NumCPU(), 256), "search `N` positions at once")
	flags.Var(&j.config.Shard, "shard", "do only share `I/N` of the work, for \"book merge\" to join")
	addEncodingFlag(cmd)
}

// prepare checks the command line, and reads what it names.
func (j *bookJob) prepare(args []string, fewestPositions int) (err error) {
	switch c := j.config; {
	case len(args) != 1 || args[0] == "" || args[0] == "-":
		return cli.Usagef("name one FILE for the book; games to build it from go after --openings")
	case c.Positions < fewestPositions || c.Positions > bookfile.MaxEntries:
		return cli.Usagef("--positions must be from %d to %d, not %d", fewestPositions, bookfile.MaxEntries, c.Positions)
	case c.Nodes < 1 || c.Nodes == bookfile.Proven:
		return cli.Usagef("--nodes must be at least 1, and below %d", uint32(bookfile.Proven))
	case c.Threads < 1 || c.Threads > 256:
		return cli.Usagef("--threads must be from 1 to 256, not %d", c.Threads)
	case c.Shard.Count() > 1 && j.from == "":
		return cli.Usagef("--shard needs --from, with the book that all the shards start from")
	case j.plies < 0:
		return cli.Usagef("--plies cannot be negative")
	}
	if j.config.Path = args[0]; j.from != "" {
		if j.config.Base, err = loadBook(j.from); err != nil {
			return err
		}
	}
	j.config.Openings, err = build.ReadOpenings(j.cmd.Context(), j.openings, filesOf(j.cmd), j.plies, j.refuse)
	return err
}

func (j *bookJob) refuse(refusal error) {
	j.cmd.PrintErrln("kelso:", refusal)
	j.refused = cli.ErrReported
}

func loadBook(name string) (*bookfile.Contents, error) {
	if name == "embedded" {
		return embedded.Pages().Contents()
	}
	return bookfile.Load(name)
}

package main

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/analysis/explain"
	"github.com/kelso-checkers/kelso/internal/analysis/prepare"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// prepareFlags is the command line of "kelso prepare".
type prepareFlags struct {
	job             prepare.Job
	opening         collection.Query
	side, book, out string
	games           []string
	threads, size   int
	asJSON          bool
	page            pageFlag
	options         optionFlag
	// refused is set once a game has been named as unreadable. The others are still used.
	refused error
}

func (f *prepareFlags) declare(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.opening.Moves, "moves", "", "begin after `MOVES`; they follow the start, --fen or --ballot")
	flags.StringVar(&f.opening.FEN, "fen", "", "begin in the position `FEN`")
	flags.StringVar(&f.opening.Ballot, "ballot", "", "begin after three-move ballot `N`")
	flags.StringVar(&f.side, "side", "", "prepare for this `SIDE`: black or white")
	flags.StringVar(&f.book, "book", "", "keep the searches in `FILE`, and go on from what it holds")
	flags.StringArrayVar(&f.games, "games", nil, "add what was played in the games of a PDN `FILE`; may be repeated")
	flags.DurationVar(&f.job.Time, "time", 0, "stop after `TIME` in all, as in 10m or 8h")
	flags.IntVar(&f.job.Positions, "positions", 0, "stop when the book holds `N` positions from here on (1000 if no --time is given)")
	flags.Uint32Var(&f.job.Nodes, "nodes", 1_000_000, "search `N` nodes in each position")
	flags.IntVar(&f.threads, "threads", 0, "search `N` positions at once (default: as many as fill the cores)")
	flags.IntVar(&f.size, "size", 400, "cut the tree to `N` plies")
	flags.StringVarP(&f.out, "out", "o", "", "write the tree to `FILE` instead of standard output")
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object for each position of the tree")
	flags.VarPF(&f.page, "html", "", "write one page with a board: to --html=FILE, the .html file named, or the output").NoOptDefVal = "true"
	cmd.MarkFlagsMutuallyExclusive("json", "html")
	f.options.declare(cmd, "Level", "Seed", "Ponder", "Move Overhead", "Book", "BookFile", "MultiPV", "Threads")
	addEncodingFlag(cmd)
}

func (f *prepareFlags) check(cmd *cobra.Command, args []string) (err error) {
	job, changed := &f.job, cmd.Flags().Changed
	if !changed("positions") {
		if job.Positions = 1000; changed("time") {
			job.Positions = bookfile.MaxEntries
		}
	}
	sides := map[string]board.Color{"black": board.Black, "red": board.Black, "white": board.White}
	side, known := sides[strings.ToLower(f.side)]
	switch job.Side = side; {
	case !known:
		return cli.Usagef("--side must be black or white, not %q", excerpt.Of(f.side))
	case f.book == "" || f.book == "-":
		return cli.Usagef("name a FILE after --book, to keep the searches in")
	case changed("fen") && f.opening.FEN == "" || changed("ballot") && f.opening.Ballot == "":
		return cli.Usagef("--fen or --ballot is empty")
	case changed("time") && job.Time <= 0:
		return cli.Usagef("--time must be more than 0")
	case job.Positions < 0 || job.Positions > bookfile.MaxEntries:
		return cli.Usagef("--positions must be from 0 to %d, not %d", bookfile.MaxEntries, job.Positions)
	case job.Nodes < 1 || job.Nodes == bookfile.Proven:
		return cli.Usagef("--nodes must be at least 1, and below %d", uint32(bookfile.Proven))
	case changed("threads") && (f.threads < 1 || f.threads > 256):
		return cli.Usagef("--threads must be from 1 to 256, not %d", f.threads)
	case f.size < 1 || f.size > prepare.MaxSize:
		return cli.Usagef("--size must be from 1 to %d, which is the most that the study board opens", prepare.MaxSize)
	}
	if args, err = f.page.takeFile(args, &f.out); err != nil {
		return err
	}
	if job.Opening, err = f.readOpening(args); err == nil && job.Opening.Status() != board.InPlay {
		return fmt.Errorf("there is nothing to prepare, as the game is over: %v", job.Opening.Status())
	}
	return err
}

// readOpening takes any arguments for more of the moves, as they are when the quotes are left out.
func (f *prepareFlags) readOpening(args []string) (*board.Game, error) {
	query := f.opening
	query.Moves, query.InOrder = strings.TrimSpace(query.Moves+" "+strings.Join(args, " ")), true
	if query.FEN == "" && query.Ballot == "" && (query.Moves == "" || strings.Contains(query.Moves, ":")) {
		return explain.ParseGame(query.Moves)
	}
	filter, err := query.Filter()
	return filter.Opening, err
}

func (f *prepareFlags) newEngines(cmd *cobra.Command) (analysis.Engines, error) {
	options, err := f.options.parse(cmd)
	if err != nil {
		return nil, err
	}
	settings := analysis.Settings{Limits: engine.Limits{Nodes: uint64(f.job.Nodes)}, Options: options, Jobs: f.threads}
	engines, err := settings.NewEngines(cmd.ErrOrStderr())
	if err != nil {
		return nil, cli.Usagef("%w", err)
	}
	return engines, nil
}

// readGames names each game that it cannot read. A file with no game at all stops the command, before a night's work.
func (f *prepareFlags) readGames(cmd *cobra.Command) error {
	f.job.Games = new(prepare.Games)
	for _, name := range f.games {
		read := 0
		for game, refusal := range filesOf(cmd).Read(cmd.Context(), name, nil) {
			switch {
			case refusal == nil:
				f.job.Games.Add(game)
				read++
			case errors.Is(refusal, fs.ErrNotExist):
				return refusal
			default:
				cmd.PrintErrln("kelso:", refusal)
				f.refused = cli.ErrReported
			}
		}
		if read == 0 && cmd.Context().Err() == nil {
			return fmt.Errorf("--games: %s holds no game that can be read", name)
		}
	}
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	if len(f.games) > 0 && f.job.Games.Count(f.job.Opening.Position()) == 0 {
		cmd.PrintErrln("None of the games goes on from this position.")
	}
	return nil
}

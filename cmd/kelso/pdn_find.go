package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

func newFindCommand() *cobra.Command {
	return new(gameSearch).command(&cobra.Command{
		Use:   "find [FILE|-]...",
		Short: "Print the games that reach a position, or fit a player, a date or the like",
		Long: `Print, as PDN, the games that fit every condition given. Only the moves that
were played count, not variations. Names fit whatever their case, accents and
order of words.`,
		Example: `  kelso pdn find games.pdn --moves "11-15 23-19 8-11 22-17" --result white
  kelso pdn find games.pdn --player tinsley --date 1946..1950 | kelso pdn explore
  kelso pdn find games.pdn --player tinsley --result loss
  kelso pdn find games.pdn --material 3k-2k --reversed
  kelso pdn find *.pdn --unique --out merged.pdn`,
	}, collection.Find, "print one JSON object for each game found")
}

func newExploreCommand() *cobra.Command {
	return new(gameSearch).command(&cobra.Command{
		Use:   "explore [FILE|-]...",
		Short: "List what was played from a position, and how it ended",
		Long: `List the moves that were played from a position, or from the start, with the
number of games and their results. A game counts once, by its first visit. The
other conditions choose which games count, as they do for "kelso pdn find".`,
		Example: `  kelso pdn explore games.pdn --moves "11-15 23-19"
  kelso pdn explore games.pdn --ballot 68 --white tinsley`,
	}, collection.Explore, "print one JSON object")
}

// gameSearch holds the flags that find and explore share.
type gameSearch struct {
	query          collection.Query
	unique, asJSON bool
	selection      *collection.Selection
}

func (s *gameSearch) command(cmd *cobra.Command, task func(*collection.Selection, bool) batch.Task, jsonHelp string) *cobra.Command {
	s.addFlags(cmd.Flags())
	cmd.Flags().BoolVar(&s.asJSON, "json", false, jsonHelp)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) (err error) {
		// An empty condition, as from a shell variable that was never set, would select every game.
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if value := flag.Value.String(); flag.Name != "moves" && (value == "" || value == "[]") {
				err = cli.Usagef("--%s is empty", flag.Name)
			}
		})
		if err != nil {
			return err
		}
		filter, err := s.query.Filter()
		s.selection = collection.Select(filter, s.unique)
		return err
	}
	run := newGamesCommand(cmd, func() batch.Task { return task(s.selection, s.asJSON) }).RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := run(cmd, args)
		// Explore's own output has the count.
		tellsCount := cmd.Name() == "find" && (s.selection.IsEmpty() || progress.IsTerminal(cmd.ErrOrStderr()))
		if tellsCount || s.selection.HasDropped() {
			cmd.PrintErrln(s.selection)
		}
		return err
	}
	return cmd
}

func (s *gameSearch) addFlags(flags *pflag.FlagSet) {
	q := &s.query
	flags.SortFlags = false
	flags.StringVar(&q.FEN, "fen", "", "the position `FEN` is reached, by any order of moves")
	flags.StringVar(&q.Moves, "moves", "", "the position after `MOVES` is reached; they follow the start, --fen or --ballot")
	flags.StringVar(&q.Ballot, "ballot", "", "the position of three-move ballot `N` is reached")
	flags.BoolVar(&q.InOrder, "in-order", false, "the game begins with just those moves, in that order")
	flags.StringVar(&q.Material, "material", "", "Black and White come to have these `PIECES`: 3-2, or 2k1m-2k for kings and men")
	flags.BoolVar(&q.Reversed, "reversed", false, "the position or material also fits with the colours reversed")
	flags.StringArrayVar(&q.Players, "player", nil, "`NAME` plays either side; give it twice for two players' games")
	flags.StringVar(&q.Black, "black", "", "`NAME` plays Black")
	flags.StringVar(&q.White, "white", "", "`NAME` plays White")
	flags.StringVar(&q.Event, "event", "", "the event's name has these `WORDS`")
	flags.StringArrayVar(&q.Tags, "tag", nil, "any tag has the words, as in `Site=WORDS`")
	flags.StringVar(&q.Date, "date", "", "played within `DATES`, such as 1946, 1946.05, 1946..1950 or ..1900")
	flags.StringSliceVar(&q.Results, "result", nil, "ended in one of `RESULTS`: black (1-0), white (0-1), draw, none, or the first --player's win or loss")
	flags.BoolVar(&s.unique, "unique", false, "drop a game with the players, result and moves of an earlier one")
}

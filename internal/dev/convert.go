package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

// conversion checks that the engine wins won endgames. It plays each against
// another engine with the same tables and time, under the draw rules.
type conversion struct {
	dir                 string
	fewest, most, games int
	moveTime            time.Duration
	seed                uint64
}

func newConvertCommand() *cobra.Command {
	var s conversion
	cmd := &cobra.Command{
		Use:   "convert [FEN...]",
		Short: "Play out won endgames: those given, or random ones",
		RunE:  func(cmd *cobra.Command, fens []string) error { return s.run(cmd, fens) },
	}
	cmd.Flags().StringVar(&s.dir, "dir", endgame.DefaultDir(), "the folder of the larger tables")
	cmd.Flags().IntVar(&s.fewest, "min-pieces", 2, "the fewest pieces in a random position")
	cmd.Flags().IntVar(&s.most, "pieces", 5, "the most pieces in a position, and in the tables")
	cmd.Flags().IntVar(&s.games, "games", 500, "the number of random positions")
	cmd.Flags().DurationVar(&s.moveTime, "movetime", 20*time.Millisecond, "the time for each move")
	cmd.Flags().Uint64Var(&s.seed, "seed", 1, "chooses the random positions")
	return cmd
}

func (s conversion) run(cmd *cobra.Command, fens []string) error {
	if s.fewest < 2 || s.fewest > s.most || s.games < 1 || s.moveTime <= 0 {
		return cli.Usagef("--min-pieces must be from 2 to --pieces, and --games and --movetime above zero")
	}
	tables := endgame.Open(endgame.Config{Dir: s.dir, MaxPieces: s.most, Warn: func(err error) { cmd.PrintErrln(err) }})
	defer tables.Close()
	if tables.MaxPieces() < s.most {
		return fmt.Errorf("the tables end at %d pieces", tables.MaxPieces())
	}
	prober := tables.NewProber()
	starts, err := parseWins(prober, fens)
	if err != nil {
		return err
	}
	if len(starts) == 0 {
		starts = randomWins(prober, s.fewest, s.most, s.games, s.seed)
	}
	players := [2]*engine.Engine{engine.New(), engine.New()}
	for _, player := range players {
		defer player.Close()
		if err := errors.Join(player.SetOption("Hash", "16"), player.SetOption("EndgamePath", s.dir),
			player.SetOption("EndgamePieces", strconv.Itoa(s.most))); err != nil {
			return err
		}
	}
	return s.playAll(cmd, prober, players, starts)
}

func (s conversion) playAll(cmd *cobra.Command, prober *endgame.Prober, players [2]*engine.Engine, starts []board.Position) error {
	out := cmd.OutOrStdout()
	played, won, longest := 0, 0, 0
	for _, start := range starts {
		if plies, _ := prober.Distance(cmd.Context(), start); plies > board.QuietLimit {
			fmt.Fprintf(out, "%v is left out: its distance is %d plies\n", start, plies)
			continue
		}
		game, err := s.play(cmd.Context(), players, start)
		if err != nil {
			return err
		}
		played, longest = played+1, max(longest, game.Plies())
		if game.Status() == board.NoMoves && game.Position().Turn() != start.Turn() {
			won++
			fmt.Fprintf(out, "%v won in %d plies\n", start, game.Plies())
		} else {
			fmt.Fprintf(out, "%v NOT WON (%v): %v\n", start, game.Status(), game.Moves())
		}
	}
	if fmt.Fprintf(out, "won %d of %d; the longest game took %d plies\n", won, played, longest); won < played {
		return cli.ErrReported
	}
	return nil
}

func (s conversion) play(ctx context.Context, players [2]*engine.Engine, start board.Position) (*board.Game, error) {
	for _, player := range players {
		player.NewGame()
	}
	game := board.NewGame(start)
	for game.Status() == board.InPlay && ctx.Err() == nil {
		result, err := players[game.Plies()%2].Search(ctx, engine.Request{Game: game, Limits: engine.Limits{MoveTime: s.moveTime}})
		if err != nil {
			return nil, err
		}
		if err := game.Play(result.Best()); err != nil {
			return nil, err
		}
	}
	return game, ctx.Err()
}

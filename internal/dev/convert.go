package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
	"github.com/kelso-checkers/kelso/internal/endgame/claim"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/search"
)

// conversion checks that the engine wins won endgames. It plays each against a
// defender who has all the tables, under the draw rules.
type conversion struct {
	dir                 string
	fewest, most, games int
	valuesBeyond        int
	limits              search.Limits
	delay               bool
	seed                uint64

	judge     *endgame.Prober
	tables    [2]*endgame.Tables // the attacker's, and the defender's
	searchers [2]*solve.Scheduler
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
	cmd.Flags().IntVar(&s.valuesBeyond, "values-beyond", 0, "beyond so many pieces give the attacker only values, through a stand-in for Kingsrow's driver")
	cmd.Flags().IntVar(&s.games, "games", 500, "the number of random positions")
	cmd.Flags().DurationVar(&s.limits.MoveTime, "movetime", 20*time.Millisecond, "the time for each move")
	cmd.Flags().Uint64Var(&s.limits.Nodes, "nodes", 0, "the most nodes for each move")
	cmd.Flags().BoolVar(&s.delay, "delay", false, "have the defender keep to the moves of greatest distance")
	cmd.Flags().Uint64Var(&s.seed, "seed", 1, "chooses the random positions")
	return cmd
}

func (s *conversion) run(cmd *cobra.Command, fens []string) error {
	if s.fewest < 2 || s.fewest > s.most || s.games < 1 || s.limits.MoveTime <= 0 || s.valuesBeyond < 0 {
		return cli.Usagef("--min-pieces must be from 2 to --pieces, and --games, --movetime and --values-beyond above zero")
	}
	config := endgame.Config{Dir: s.dir, MaxPieces: s.most, Warn: func(err error) { cmd.PrintErrln(err) }}
	tables := endgame.Open(config)
	defer tables.Close()
	if tables.MaxPieces() < s.most {
		return fmt.Errorf("the tables end at %d pieces", tables.MaxPieces())
	}
	s.judge = tables.NewProber()
	starts, err := parseWins(s.judge, fens)
	if err != nil {
		return err
	}
	if len(starts) == 0 {
		starts = randomWins(s.judge, s.fewest, s.most, s.games, s.seed)
	}
	// The attacker has its own cache, so that the defender does none of its work.
	own := endgame.Open(config)
	defer own.Close()
	if s.tables = [2]*endgame.Tables{own, tables}; s.valuesBeyond > 0 {
		config.MaxPieces = s.valuesBeyond
		s.tables[0] = endgame.OpenWith(config, driver.StandIn(own.NewProber().Probe, s.most, index.BalancedSide))
		defer s.tables[0].Close()
	}
	fmt.Fprintln(cmd.OutOrStdout(), "the attacker has", s.tables[0])
	for side := range s.searchers {
		s.searchers[side] = solve.New(solve.Divide(16<<20, false))
	}
	return s.playAll(cmd, starts)
}

func (s *conversion) playAll(cmd *cobra.Command, starts []board.Position) error {
	out := cmd.OutOrStdout()
	played, won, longest := 0, 0, 0
	for _, start := range starts {
		plies, _ := s.judge.Distance(cmd.Context(), start)
		if plies > board.QuietLimit {
			fmt.Fprintf(out, "%v is left out: its distance is %d plies\n", start, plies)
			continue
		}
		game, err := s.play(cmd.Context(), start)
		if err != nil {
			return err
		}
		played, longest = played+1, max(longest, game.Plies())
		if game.Status() == board.NoMoves && game.Position().Turn() != start.Turn() {
			won++
			fmt.Fprintf(out, "%v won in %d plies\n", start, game.Plies())
		} else {
			fmt.Fprintf(out, "%v, of distance %d, NOT WON (%v) at %v: %v\n", start, plies, game.Status(), game.Position(), game.Moves())
		}
	}
	if fmt.Fprintf(out, "won %d of %d; the longest game took %d plies\n", won, played, longest); won < played {
		return cli.ErrReported
	}
	return nil
}

func (s *conversion) play(ctx context.Context, start board.Position) (*board.Game, error) {
	for _, searcher := range s.searchers {
		searcher.Reset()
	}
	game := board.NewGame(start)
	for game.Status() == board.InPlay && ctx.Err() == nil {
		side := game.Plies() % 2
		job := search.Request{Game: game, Limits: s.limits, Tables: s.tables[side]}
		if side == 1 && s.delay {
			job.Moves, job.Limits.Depth = s.slowestLosses(ctx, game), tuning.TableDepth
			if len(job.Moves) == 1 {
				job.Limits.Depth = 1
			}
		}
		if err := game.Play(s.searchers[side].Search(ctx, job).Best()); err != nil {
			return nil, err
		}
	}
	return game, ctx.Err()
}

// slowestLosses returns the moves that put the next capture or move of a man
// off for longest, or those that the draw rules save.
func (s *conversion) slowestLosses(ctx context.Context, game *board.Game) (slowest []board.Move) {
	judge, longest := claim.NewJudge(s.judge, game), 0
	for _, m := range game.Position().Moves() {
		verdict := judge.Move(ctx, m)
		plies := cmp.Or(verdict.Plies, board.QuietLimit)
		if verdict.Claim >= board.Draw {
			plies = 2 * board.QuietLimit
		}
		if plies > longest {
			longest, slowest = plies, nil
		}
		if plies == longest {
			slowest = append(slowest, m)
		}
	}
	return slowest
}

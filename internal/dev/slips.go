package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

const slipHashBytes = 256 << 10

// slipCount is how often a search gave away a position's result.
type slipCount struct{ positions, slips int }

// slipTest searches with small tables, and judges by large ones.
type slipTest struct {
	judge    *endgame.Prober
	own      *endgame.Tables
	searcher *search.Searcher
	nodes    uint64
	seen     map[board.Position]bool
	byPieces [25]slipCount
}

func newSlipsCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "slips PDN...",
		Short: "Count the endings of some games in which a search with the embedded tables gives away the result",
		Args:  cobra.MinimumNArgs(1),
	}
	command.Flags().String("tables", "", "`folder` of the larger tables that judge the moves")
	nodes := command.Flags().Uint64("nodes", 10_000, "nodes for each position")
	command.RunE = func(cmd *cobra.Command, files []string) error {
		large, own, err := openJudge(cmd, *nodes)
		if err != nil {
			return err
		}
		defer large.Close()
		defer own.Close()
		test := newSlipTest(large, own, *nodes)
		for game := range readGames(cmd, files) {
			p := game.Start
			for _, ply := range game.Main.Plies {
				p = p.Play(ply.Move)
				test.try(cmd.Context(), p)
			}
		}
		for pieces, count := range test.byPieces {
			if count.positions > 0 {
				fmt.Fprintf(cmd.OutOrStdout(), "%d pieces: %d slips in %d positions\n", pieces, count.slips, count.positions)
			}
		}
		return cmd.Context().Err()
	}
	return command
}

// openJudge opens the larger tables, and the embedded ones for the searches of so many nodes that they judge.
func openJudge(cmd *cobra.Command, nodes uint64) (large, own *endgame.Tables, err error) {
	if large = openTables(cmd); large.MaxPieces() <= embedded.Pieces || nodes < 1 {
		large.Close()
		return nil, nil, cli.Usagef("--tables must hold more than %d pieces, and --nodes must be at least 1", embedded.Pieces)
	}
	return large, endgame.Open(endgame.Config{}), nil
}

func newSlipTest(judge, own *endgame.Tables, nodes uint64) *slipTest {
	return &slipTest{judge: judge.NewProber(), own: own, searcher: search.New(tt.New(slipHashBytes)), nodes: nodes, seen: map[board.Position]bool{}}
}

// try counts a position once, if it is beyond the search's own tables and some move gives its result away.
func (t *slipTest) try(ctx context.Context, p board.Position) {
	value := t.judge.Probe(p)
	slips := func(m board.Move) bool { return t.judge.Probe(p.Play(m)).Opposite() != value }
	if value == board.Unknown || t.own.Covers(p) || t.seen[p] || !slices.ContainsFunc(p.Moves(), slips) {
		return
	}
	t.seen[p] = true
	t.searcher.Reset()
	result := t.searcher.Search(ctx, search.Request{Game: board.NewGame(p), Limits: search.Limits{Nodes: t.nodes}, Tables: t.own})
	count := &t.byPieces[p.Count()]
	if count.positions++; slips(result.Best()) {
		count.slips++
	}
}

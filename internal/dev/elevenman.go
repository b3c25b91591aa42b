package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

func newElevenManCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "elevenman",
		Short: "Find the eleven-man openings that are too lopsided to play",
		Long: `Find the eleven-man openings that are too lopsided to play: those that score
worse for one side than any of the 156 accepted three-move openings does at the
same effort. Openings near that limit are searched again, for longer.`,
		Args: cobra.NoArgs,
	}
	nodes := command.Flags().Uint64("nodes", 100_000, "nodes for each opening in the first round")
	out := command.Flags().String("out", "internal/book/ballots/lopsided.txt", "`file` to write")
	command.RunE = func(cmd *cobra.Command, _ []string) error {
		judge := openingJudge{engine: engine.New(), nodes: *nodes}
		defer judge.engine.Close()
		lopsided, err := judge.findLopsided(cmd.Context(), ballots.ElevenMan(), ballots.ThreeMove(), cmd.OutOrStdout())
		if err != nil {
			return err
		}
		return guard.WriteBytes(*out, listLopsided(lopsided))
	}
	return command
}

// judgedOpening is an opening with the lead of whichever side is ahead.
type judgedOpening struct {
	ballots.Opening
	lead engine.Score
}

// openingJudge searches on one thread to a node limit, so its findings repeat exactly.
type openingJudge struct {
	engine *engine.Engine
	nodes  uint64
}

func (j openingJudge) findLopsided(ctx context.Context, doubtful, accepted []ballots.Opening, log io.Writer) (lopsided []judgedOpening, err error) {
	const growth = 5 // of the nodes from round to round; the accepted openings are thinned as fast
	// A round settles the openings that lie outside the limit by this share of it.
	for _, doubt := range []float64{0.4, 0.2, 0} {
		yardstick, err := j.rank(ctx, accepted)
		if err != nil {
			return nil, err
		}
		judged, err := j.rank(ctx, doubtful)
		if err != nil {
			return nil, err
		}
		limit := float64(yardstick[0].lead)
		doubtful, accepted = nil, nil
		for _, opening := range judged {
			if lead := float64(opening.lead); lead > limit*(1+doubt) {
				lopsided = append(lopsided, opening)
			} else if lead > limit*(1-doubt) {
				doubtful = append(doubtful, opening.Opening)
			}
		}
		for _, opening := range yardstick[:len(yardstick)/growth+1] {
			accepted = append(accepted, opening.Opening)
		}
		fmt.Fprintf(log, "%d nodes: ballot %d sets the limit at %.0f; %d lopsided, %d in doubt\n", j.nodes, yardstick[0].Number, limit, len(lopsided), len(doubtful))
		j.nodes *= growth
	}
	return lopsided, nil
}

// rank searches each opening afresh, and returns the most lopsided first.
func (j openingJudge) rank(ctx context.Context, openings []ballots.Opening) (judged []judgedOpening, err error) {
	const bytesPerNode = 16
	if err := j.engine.SetHashBytes(int(j.nodes) * bytesPerNode); err != nil {
		return nil, err
	}
	for _, opening := range openings {
		j.engine.NewGame()
		result, err := j.engine.Search(ctx, engine.Request{Game: opening.Game(), Limits: engine.Limits{Nodes: j.nodes}, Analysis: true})
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		judged = append(judged, judgedOpening{opening, max(result.Score(), -result.Score())})
	}
	slices.SortStableFunc(judged, func(a, b judgedOpening) int { return cmp.Compare(b.lead, a.lead) })
	return judged, nil
}

func listLopsided(lopsided []judgedOpening) []byte {
	text := bytes.NewBufferString(`# The eleven-man openings that are too lopsided to play: each one's number, and
# the lead that the search found. Written by "go run ./internal/dev elevenman".
# A change to this list keeps matches on the playable deck from being resumed.
`)
	slices.SortFunc(lopsided, func(a, b judgedOpening) int { return a.Number - b.Number })
	for _, opening := range lopsided {
		fmt.Fprintf(text, "%d %d\n", opening.Number, opening.lead)
	}
	return text.Bytes()
}

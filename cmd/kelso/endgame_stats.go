package main

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/endgame/build"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newEndgameStatsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Count the wins, losses and draws in the tables",
		Long: "Count the wins, losses and draws for the side to move. The longest distance is\n" +
			"the most plies that a win needs to reach a capture, a man's move or the end.",
		Example: "  kelso endgame stats\n  kelso endgame stats --splits --pieces 4 --json",
		Args:    cobra.NoArgs,
	}
	flags := newEndgameFlags(cmd, 0, "count the tables of up to so many pieces (default: all that are found)")
	bySplit := cmd.Flags().Bool("splits", false, "give a line for each material split, not for each number of pieces")
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object a line")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		scope, err := flags.scopeToRead(cmd)
		if err != nil {
			return err
		}
		lines, fault := collectEndgameStats(flags.where, scope, *bySplit)
		if err := printEndgameStats(cmd.OutOrStdout(), lines, *asJSON); err != nil || fault == nil {
			return err
		}
		if *asJSON {
			_ = json.NewEncoder(cmd.OutOrStdout()).Encode(map[string]string{"error": fault.Error()})
			return cli.ErrReported
		}
		return fault
	}
	return cmd
}

type endgameStats struct {
	Pieces          int    `json:"pieces"`
	Split           string `json:"split,omitempty"`
	Positions       uint64 `json:"positions"`
	Wins            uint64 `json:"wins"`
	Losses          uint64 `json:"losses"`
	Draws           uint64 `json:"draws"`
	LongestDistance uint64 `json:"longest_distance"`
	ValueBytes      uint64 `json:"value_bytes"`
	DistanceBytes   uint64 `json:"distance_bytes"`
}

// collectEndgameStats returns the lines before the first faulty table, and its fault.
func collectEndgameStats(where store.Location, scope index.Scope, bySplit bool) (lines []endgameStats, fault error) {
	add := func(pieces int, name string, splits ...index.Split) {
		var s store.Summary
		if s, fault = where.Summarize(splits...); fault == nil {
			lines = append(lines, endgameStats{pieces, name, s.Positions(), s.Wins, s.Losses, s.Draws, s.LongestWin, s.ValueBytes, s.DistanceBytes})
		}
	}
	for pieces := 2; pieces <= scope.Pieces && fault == nil; pieces++ {
		if !bySplit {
			add(pieces, "", scope.Splits(pieces)...)
			continue
		}
		for _, split := range scope.Splits(pieces) {
			if add(pieces, split.String(), split); fault != nil {
				break
			}
		}
	}
	return lines, fault
}

func printEndgameStats(out io.Writer, lines []endgameStats, asJSON bool) error {
	if asJSON {
		for _, line := range lines {
			if err := json.NewEncoder(out).Encode(line); err != nil {
				return err
			}
		}
		return nil
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "pieces\tpositions\twins\tlosses\tdraws\tlongest distance\tvalues\tdistances\t")
	for _, s := range lines {
		name := s.Split
		if name == "" {
			name = fmt.Sprint(s.Pieces)
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%d\t%s\t%s\t\n",
			name, s.Positions, s.Wins, s.Losses, s.Draws, s.LongestDistance, build.Size(s.ValueBytes), build.Size(s.DistanceBytes))
	}
	return table.Flush()
}

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/explain"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newEndgameProbeCommand() *cobra.Command {
	var config endgame.Config
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "probe FEN...",
		Short: "Look up the value of a position and of each move",
		Long: "Look up the value of a position and of each move, best first, for the side to\n" +
			"move. The distance is the plies to the next capture, man's move or end of the\n" +
			"game with best play. Values ignore the 40-move rule.",
		Example: "  kelso endgame probe B:W30,32:B1,23\n  kelso endgame probe --json B:WK2:BK17 W:W18:BK2",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, fens []string) error {
			config.Warn = func(err error) { cmd.PrintErrln("kelso:", err) }
			tables := endgame.Open(config)
			defer tables.Close()
			return runEndgameProbe(cmd, tables, fens, asJSON)
		},
	}
	addEndgameDirFlag(cmd, &config.Dir)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print one JSON object a line")
	return cmd
}

func runEndgameProbe(cmd *cobra.Command, tables *endgame.Tables, fens []string, asJSON bool) (refused error) {
	out, prober := cmd.OutOrStdout(), tables.NewProber()
	for _, fen := range fens {
		position, err := board.ParseFEN(fen)
		switch {
		case cmd.Context().Err() != nil:
			return cmd.Context().Err()
		case err != nil && asJSON:
			refused, err = cli.ErrReported, json.NewEncoder(out).Encode(map[string]string{"error": err.Error()})
		case err != nil:
			cmd.PrintErrln("kelso:", err)
			refused, err = cli.ErrReported, nil
		case asJSON:
			err = json.NewEncoder(out).Encode(explain.Position(cmd.Context(), prober, position))
		default:
			err = printEndgameProbe(out, explain.Position(cmd.Context(), prober, position), tables.MaxPieces(), position.Count())
		}
		if err != nil {
			return err
		}
	}
	return refused
}

func printEndgameProbe(out io.Writer, report explain.Report, maxPieces, pieces int) error {
	var text strings.Builder
	if fmt.Fprintf(&text, "%s  %v", report.FEN, report.Outcome); report.Value == board.Unknown && pieces <= maxPieces {
		text.WriteString(" (tables of this size are there only for up to four pieces a side)")
	} else if report.Value == board.Unknown {
		fmt.Fprintf(&text, " (the tables end at %d pieces)", maxPieces)
	}
	text.WriteByte('\n')
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, m := range report.Moves {
		fmt.Fprintf(table, "  %s\t%v\n", m.Move, m.Outcome)
	}
	_ = table.Flush() // a strings.Builder cannot fail
	_, err := io.WriteString(out, text.String())
	return err
}

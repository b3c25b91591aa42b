package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/analysis/explain"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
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
			if err := driver.Refusal(config.Dir); err != nil {
				return err
			}
			config.Warn = func(err error) { cmd.PrintErrln("kelso:", err) }
			tables := endgame.Open(config)
			defer tables.Close()
			return runEndgameProbe(cmd, tables, fens, asJSON)
		},
	}
	addEndgameDirFlag(cmd, &config.Dir)
	cmd.Flags().StringVar(&config.Driver, "driver", "", "the `path` of egdb64.dll, if --dir has Kingsrow's, Cake's or Chinook's tables (Windows only)")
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
			err = json.NewEncoder(out).Encode(explain.Tables(cmd.Context(), tables, prober, position))
		default:
			_, err = fmt.Fprint(out, explain.Tables(cmd.Context(), tables, prober, position))
		}
		if err != nil {
			return err
		}
	}
	return refused
}

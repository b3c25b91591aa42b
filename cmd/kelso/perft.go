package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/perft"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newPerftCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "perft DEPTH [FEN]",
		Short:   "Count the move sequences of a given length",
		Example: "  kelso perft 10\n  kelso perft 4 B:W14,15,22,23:BK10",
		Args:    cobra.MinimumNArgs(1),
		RunE:    runPerft,
	}
}

func runPerft(cmd *cobra.Command, args []string) error {
	depth, err := strconv.Atoi(args[0])
	if err != nil || depth < 0 || depth > perft.MaxDepth {
		return cli.Usagef("DEPTH must be a whole number from 0 to %d, not %q", perft.MaxDepth, args[0])
	}
	position := board.Start()
	if len(args) > 1 {
		if position, err = board.ParseFEN(strings.Join(args[1:], " ")); err != nil {
			return err
		}
	}
	start := time.Now()
	count, err := perft.Count(cmd.Context(), position, depth)
	if err != nil {
		return err
	}
	cmd.PrintErrf("depth %d took %v\n", depth, time.Since(start).Round(time.Millisecond))
	_, err = fmt.Fprintln(cmd.OutOrStdout(), count)
	return err
}

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/book"
	"github.com/kelso-checkers/kelso/internal/analysis/explain"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newBookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "book",
		Short: "Show, build and check opening books",
		Long: "Kelso has an opening book built in, made by its own searches. The engine's option\n" +
			"BookFile makes it play from another.",
	}
	cmd.AddCommand(newBookShowCommand(), newBookBuildCommand(), newBookCheckCommand(), newBookMergeCommand())
	return cmd
}

func newBookShowCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [FEN] [MOVE...]",
		Short: "List the book's moves in a position",
		Long: "List the book's moves in a position, best first, with their values for the side\n" +
			"to move (100 is about a man). The column \"book\" gives the narrowest setting of\n" +
			"the Book option that plays each. With no FEN, the moves begin at the start.",
		Example: "  kelso book show\n  kelso book show 10-14 22-18 12-16\n  kelso book show --book mine.book B:W21-32:B1-12",
	}
	file := cmd.Flags().String("book", "", "read this `FILE` instead of the embedded book")
	asJSON := cmd.Flags().Bool("json", false, "print one JSON object")
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return runBookShow(cmd, args, *file, *asJSON) }
	return cmd
}

func runBookShow(cmd *cobra.Command, args []string, file string, asJSON bool) error {
	game, err := explain.ParseGame(strings.Join(args, " "))
	if err != nil && asJSON {
		return cmp.Or(json.NewEncoder(cmd.OutOrStdout()).Encode(map[string]string{"error": err.Error()}), cli.ErrReported)
	} else if err != nil {
		return err
	}
	shown := book.Embedded()
	if file != "" {
		if shown, err = book.Open(file); err != nil {
			return err
		}
	}
	report := explain.Book(shown, game)
	if asJSON {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	}
	if len(args) == 0 {
		fmt.Fprintf(cmd.OutOrStdout(), "The book holds %d positions.\n", shown.Len())
	}
	_, err = fmt.Fprint(cmd.OutOrStdout(), report.String())
	return err
}

package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/book"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

func newCoverageCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "coverage PDN...",
		Short: "Say for how many plies real games stay in the embedded book",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, files []string) error {
			var plies []int
			for game := range readGames(cmd, files) {
				if game.Start == board.Start() {
					plies = append(plies, pliesInBook(book.Embedded(), game))
				}
			}
			if len(plies) == 0 {
				return errors.New("no game begins at the start")
			}
			slices.Sort(plies)
			count := len(plies)
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "%d games leave the book at a median of ply %d; the quartiles are %d and %d\n",
				count, plies[count/2], plies[count/4], plies[3*count/4])
			return err
		},
	}
}

// pliesInBook returns the plies played before the first position that the book lacks.
func pliesInBook(b *book.Book, game *pdn.Game) int {
	p := game.Start
	for count, ply := range game.Main.Plies {
		if b.Moves(p) == nil {
			return count
		}
		p = p.Play(ply.Move)
	}
	return len(game.Main.Plies)
}

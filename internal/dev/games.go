package main

import (
	"iter"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/pdn"
)

// readGames yields the games of some files, and names those that cannot be read.
func readGames(cmd *cobra.Command, files []string) iter.Seq[*pdn.Game] {
	return func(yield func(*pdn.Game) bool) {
		for _, file := range files {
			for game, refusal := range (pdn.Files{Stdin: cmd.InOrStdin()}).Read(cmd.Context(), file, nil) {
				if refusal != nil {
					cmd.PrintErrln(refusal)
				} else if !yield(game) {
					return
				}
			}
		}
	}
}

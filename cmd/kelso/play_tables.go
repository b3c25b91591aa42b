package main

import (
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/web/tables"
)

const tableChild = "build-tables"

// newTableChildCommand is the process in which the page's button builds tables.
func newTableChildCommand() *cobra.Command {
	return &cobra.Command{
		Use:    tableChild + " FOLDER PIECES",
		Short:  "Build endgame tables for a running kelso play",
		Hidden: true,
		Args:   cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			pieces, err := strconv.Atoi(args[1])
			if err != nil {
				return err
			}
			return tables.RunChild(cmd.Context(), args[0], pieces, cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}

// tableBuild returns nil if the system cannot say where this program is.
func tableBuild() tables.Build {
	program, err := os.Executable()
	if err != nil {
		return nil
	}
	return tables.InChildProcess(program, "play", tableChild, "--")
}

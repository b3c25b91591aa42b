package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/system/version"
)

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Name the build, and the network, kernels and tables in use",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s\nbuild:   %s\nnetwork: %s\nkernels: %s\ntables:  %s\n",
				version.Name, version.Build(), eval.Network(), eval.Kernels(), defaultTables())
			return err
		},
	}
}

// defaultTables names the tables that an engine with no options set would use, and where they are.
func defaultTables() string {
	where := store.Location{Dir: store.Find(store.DefaultDir())}
	found, _ := where.Scan(store.MaxPieces) // a folder that cannot be read leaves the built-in ones
	words := fmt.Sprintf("%v, in %s", found.Complete, where.Dir)
	switch {
	case found.Complete.Pieces < where.FirstOnDisk():
		words = fmt.Sprintf("%v, built in", found.Complete)
	case where.Dir != store.DefaultDir() && where.Dir == store.CacheDir():
		words += `, which may be purged ("kelso endgame build" moves them)`
	}
	if found.Lack != nil {
		words += "; " + found.Lack.Error()
	}
	return words
}

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/book/build"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newBookMergeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "merge BOOK... --out FILE",
		Short: "Join books, such as the shards of a build or a check",
		Long: "Add the positions of each BOOK, a file or embedded, to FILE. If FILE exists it\n" +
			"keeps what it has. Of two searches of one position, the longer is kept.",
		Example: "  kelso book merge part-*.book --out whole.book",
	}
	out := cmd.Flags().String("out", "", "the `FILE` to make or extend")
	cmd.RunE = func(cmd *cobra.Command, names []string) (err error) {
		if len(names) == 0 || *out == "" || *out == "-" {
			return cli.Usagef("name the books to merge, and a FILE for the result after --out")
		}
		books := make([]*bookfile.Contents, len(names))
		for i, name := range names {
			if books[i], err = loadBook(name); err != nil {
				return err
			}
		}
		positions, err := build.Merge(*out, books...)
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s holds %d positions.\n", *out, positions)
		return err
	}
	return cmd
}

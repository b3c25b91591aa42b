package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newEndgameCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "endgame",
		Short: "Build, probe and check endgame tables",
		Long: "Kelso has every endgame of up to five pieces built in. Larger tables are built\n" +
			"once, into a folder where the engine finds them by itself.",
	}
	cmd.AddCommand(newEndgameBuildCommand(), newEndgameProbeCommand(), newEndgameStatsCommand(), newEndgameVerifyCommand())
	return cmd
}

// endgameFlags says which tables a command works on, and with how many threads.
type endgameFlags struct {
	where           store.Location
	pieces, threads int
}

func addEndgameDirFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "dir", endgame.DefaultDir(), "the `folder` of the larger tables")
	_ = cmd.MarkFlagDirname("dir")
}

func newEndgameFlags(cmd *cobra.Command, pieces int, piecesUsage string) *endgameFlags {
	f := &endgameFlags{threads: 1}
	addEndgameDirFlag(cmd, &f.where.Dir)
	cmd.Flags().IntVar(&f.pieces, "pieces", pieces, piecesUsage)
	cmd.Flags().BoolVar(&f.where.NoEmbedded, "no-embedded", false, "keep even the smallest tables in the folder")
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error {
		switch {
		case cmd.Flags().Changed("pieces") && (f.pieces < 2 || f.pieces > store.MaxPieces):
			return cli.Usagef("--pieces must be from 2 to %d, not %d", store.MaxPieces, f.pieces)
		case f.threads < 1 || f.threads > 256:
			return cli.Usagef("--threads must be from 1 to 256, not %d", f.threads)
		case f.where.Dir == "" && (f.where.NoEmbedded || f.pieces >= f.where.FirstOnDisk()):
			return cli.Usagef("there is no folder for the tables: name one with --dir")
		}
		return nil
	}
	return f
}

func (f *endgameFlags) addThreads(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.threads, "threads", min(runtime.NumCPU(), 256), "how many threads to use")
}

// scopeToRead returns the tables that are there even in part, or those of up to --pieces.
func (f *endgameFlags) scopeToRead(cmd *cobra.Command) (index.Scope, error) {
	if !cmd.Flags().Changed("dir") {
		f.where.Dir = store.Find(f.where.Dir)
	}
	if c := driver.Survey(f.where.Dir); c.Others && !c.Kelsos {
		return index.Scope{}, fmt.Errorf("%s holds tables of Kingsrow, Cake or Chinook, and this command reads only Kelso's own", f.where.Dir)
	}
	found, err := f.where.Scan(cmp.Or(f.pieces, store.MaxPieces))
	switch {
	case f.pieces != 0:
		return index.NewScope(f.pieces, found.Begun.Balanced()), nil
	case err != nil && (cmd.Flags().Changed("dir") || !errors.Is(err, fs.ErrNotExist)):
		return index.Scope{}, err
	case found.Begun.Pieces < 2:
		return index.Scope{}, fmt.Errorf("there are no endgame tables in %s", f.where.Dir)
	}
	return found.Begun, nil
}

package main

import (
	"runtime"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/network"
	"github.com/kelso-checkers/kelso/internal/dev/train"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/guard"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

const embeddedPath = "internal/core/network/network.bin"

func newTrainCommand() *cobra.Command {
	root := &cobra.Command{Use: "train", Short: "Make Kelso's evaluation network, and tune its search"}
	root.PersistentFlags().String("tables", "", "`folder` of endgame tables larger than the embedded ones")
	root.AddCommand(newSelfPlayCommand(), newFitCommand(), newBlankCommand(), newTuneCommand(), newComposeCommand(), newTuneSolverCommand())
	return root
}

func openTables(cmd *cobra.Command) *endgame.Tables {
	dir := cmd.Flag("tables").Value.String()
	return endgame.Open(endgame.Config{Dir: dir, CacheBytes: 1 << 30, Warn: func(err error) { cmd.PrintErrln(err) }})
}

func newSelfPlayCommand() *cobra.Command {
	var run train.SelfPlay
	command := &cobra.Command{
		Use:   "selfplay DIR",
		Short: "Play games with the embedded network; run it again to resume",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if run.Chunks < 1 || run.GamesPerChunk < 1 || run.Nodes < 1 || run.Threads < 1 {
				return cli.Usagef("--chunks, --games, --nodes and --threads must each be at least 1")
			}
			if run.EndingPieces != 0 && (run.EndingPieces < 6 || run.EndingPieces > 16) {
				return cli.Usagef("--endings must be from 6 to 16, not %d", run.EndingPieces)
			}
			run.Dir = args[0]
			run.Tables = openTables(cmd)
			defer run.Tables.Close()
			return selfPlay(cmd, run)
		},
	}
	flags := command.Flags()
	flags.Uint64Var(&run.Seed, "seed", 1, "seed of the openings")
	flags.IntVar(&run.Chunks, "chunks", 100, "number of files to make")
	flags.IntVar(&run.GamesPerChunk, "games", 1000, "games in each file")
	flags.Uint64Var(&run.Nodes, "nodes", 1000, "nodes for each move")
	flags.IntVar(&run.EndingPieces, "endings", 0, "play only endings of up to `N` pieces")
	flags.IntVar(&run.Threads, "threads", runtime.NumCPU(), "games played at once")
	flags.Var(&run.Shard, "shard", "make only share I of N of the files")
	return command
}

func selfPlay(cmd *cobra.Command, run train.SelfPlay) error {
	var chunks int64
	for chunk := range run.Chunks {
		if run.Shard.Owns(chunk) {
			chunks++
		}
	}
	bar, start := progress.New(cmd.ErrOrStderr(), "self-play", chunks), time.Now()
	var total atomic.Int64
	err := run.Run(cmd.Context(), func(samples int) {
		total.Add(int64(samples))
		bar.Add(1)
	})
	bar.Close()
	cmd.PrintErrf("%d new samples in %v\n", total.Load(), time.Since(start).Round(time.Second))
	return err
}

func newFitCommand() *cobra.Command {
	var fit train.Fit
	var out string
	command := &cobra.Command{
		Use:   "fit DIR...",
		Short: "Train a network on self-play, starting from the embedded one",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			if fit.Epochs < 1 || !(fit.Rate > 0 && fit.SequelWeight >= 0 && fit.SequelWeight <= 1) {
				return cli.Usagef("--epochs and --rate must be positive, and --sequel-weight from 0 to 1")
			}
			if fit.MinPieces < 0 || fit.MinPieces > 24 || fit.MinPieces > 0 && fit.Fresh {
				return cli.Usagef("--min-pieces must be from 0 to 24, and cannot go with --fresh")
			}
			fit.Dirs, fit.Tables = dirs, openTables(cmd)
			defer fit.Tables.Close()
			start := time.Now()
			trained, err := fit.Run(cmd.Context(), func(e train.Epoch) {
				cmd.PrintErrf("epoch %d of %d: %d samples, loss %.6f, held out %.6f, %v\n",
					e.Number, fit.Epochs, e.Samples, e.Loss, e.HeldOutLoss, time.Since(start).Round(time.Second))
			})
			if err != nil {
				return err
			}
			return save(trained, out)
		},
	}
	flags := command.Flags()
	flags.Uint64Var(&fit.Seed, "seed", 1, "seed of the order of samples, and of fresh weights")
	flags.IntVar(&fit.Epochs, "epochs", 6, "passes over the samples")
	flags.Float64Var(&fit.Rate, "rate", 0.002, "first learning rate")
	flags.Float32Var(&fit.SequelWeight, "sequel-weight", 0.5, "share of each target that comes from the rest of its game")
	flags.IntVar(&fit.MinPieces, "min-pieces", 0, "leave the phases that end below `N` pieces as they are")
	flags.BoolVar(&fit.Fresh, "fresh", false, "start from random weights")
	flags.StringVar(&fit.Checkpoint, "checkpoint", "", "`file` to save each epoch to, and resume from")
	flags.StringVar(&out, "out", embeddedPath, "`file` to write")
	return command
}

func newBlankCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "blank",
		Short: "Replace the embedded network with one that only counts material",
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return save(new(network.Network), embeddedPath) },
	}
}

func save(n *network.Network, path string) error {
	contents, err := n.MarshalBinary()
	if err != nil {
		return err
	}
	return guard.WriteBytes(path, contents)
}

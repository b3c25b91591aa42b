package main

import (
	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/progress"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

func newPDNCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "pdn", Short: "Check, search, list the positions of, or rewrite files of games"}
	var flat bool
	var listing collection.Listing
	positions := newGamesCommand(&cobra.Command{
		Use:     "positions [FILE|-]...",
		Short:   "Print the positions of games, one FEN a line",
		Example: "  kelso pdn positions games.pdn | sort -u | kelso analyze - --nodes 10000 --csv",
	}, func() batch.Task { return collection.Positions(listing) })
	positions.Flags().BoolVar(&listing.JSON, "json", false, "print one JSON object for each position, with the move played and the game's result")
	positions.Flags().BoolVar(&listing.Final, "final", false, "print only each game's last position, and with --variations each side line's")
	positions.Flags().BoolVar(&listing.Variations, "variations", false, "print the positions of side lines too")

	format := newGamesCommand(&cobra.Command{
		Use:     "format [FILE|-]...",
		Short:   "Rewrite games as strict PDN 3.0",
		Example: "  kelso pdn format old.pdn --out clean.pdn",
	}, func() batch.Task { return collection.Format(flat) })
	format.Flags().BoolVar(&flat, "flat", false, "turn each move's notes and variations into one comment, which is all that CheckerBoard keeps")

	cmd.AddCommand(newCheckGamesCommand(), newFindCommand(), newExploreCommand(), positions, format)
	return cmd
}

func newCheckGamesCommand() *cobra.Command {
	var check collection.Check
	cmd := newGamesCommand(&cobra.Command{
		Use:     "check [FILE|-]...",
		Short:   "Replay games and their side lines, and report the faulty ones",
		Example: "  kelso pdn check games.pdn\n  kelso pdn check --strict --json *.pdn",
		PostRunE: func(*cobra.Command, []string) error {
			if check.Failed() {
				return cli.ErrReported
			}
			return nil
		},
	}, check.Task)
	cmd.Flags().BoolVar(&check.JSON, "json", false, "print one JSON object for each game")
	cmd.Flags().BoolVar(&check.Strict, "strict", false, "count a warning as a failure")
	return cmd
}

// newGamesCommand makes cmd run a task on the files named, or on standard input.
func newGamesCommand(cmd *cobra.Command, task func() batch.Task) *cobra.Command {
	var job batch.Job
	addOutFlag(cmd, &job)
	addEncodingFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if job.Inputs, err = gameFiles(cmd, args); err != nil {
			return err
		}
		return runBatch(cmd, job, task())
	}
	return cmd
}

// gameFiles does not let a forgotten argument leave the command waiting for typing.
func gameFiles(cmd *cobra.Command, args []string) ([]batch.Input, error) {
	if len(args) == 0 && progress.IsTerminal(cmd.InOrStdin()) {
		return nil, cli.Usagef("name a file of games, or - for standard input")
	}
	return batch.Files(args), nil
}

func addOutFlag(cmd *cobra.Command, job *batch.Job) {
	cmd.Flags().StringVarP(&job.Out, "out", "o", "", "write to `FILE` instead of standard output")
}

func addEncodingFlag(cmd *cobra.Command) {
	cmd.Flags().Var(new(textfile.Encoding), "encoding",
		"read files in the encoding `NAME`, such as windows-1251 (default UTF-8, UTF-16 or Windows-1252)")
}

// filesOf returns the reader of a command's files, which heeds its --encoding.
func filesOf(cmd *cobra.Command) pdn.Files {
	files := pdn.Files{Stdin: cmd.InOrStdin()}
	if flag := cmd.Flags().Lookup("encoding"); flag != nil {
		files.Encoding = *flag.Value.(*textfile.Encoding)
	}
	return files
}

func runBatch(cmd *cobra.Command, job batch.Job, task batch.Task) error {
	return connect(cmd, job).Run(cmd.Context(), task)
}

// connect gives a job the command's streams and encoding.
func connect(cmd *cobra.Command, job batch.Job) batch.Job {
	job.Stdin, job.Stdout, job.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	for i := range job.Inputs {
		job.Inputs[i].Encoding = filesOf(cmd).Encoding
	}
	return job
}

package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/match"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

type reportFlags struct {
	summaryFlags
	out, decisive string
	refused       error
}

func newReportCommand() *cobra.Command {
	var f reportFlags
	command := &cobra.Command{
		Use:   "report FILE...",
		Short: "Summarise, rate or merge the games of matches",
		Long: `Summarise the games that "kelso match --out" or another program recorded. The
files of different matches are pooled into one rating list; --out and --sprt take
those of one match. A game that is in two files counts once. A match may still be running.`,
		Example: `  kelso report games.pdn --by-opening --decisive hard.pdn
  kelso report last-week.pdn today.pdn --anchor old=2000
  kelso report shard-*.pdn --sprt 0,5 --out all.pdn`,
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	f.declare(command.Flags())
	command.Flags().StringVar(&f.out, "out", "", "also write the games, merged and in order, to `FILE`")
	command.Flags().StringVar(&f.decisive, "decisive", "", "also write the openings from which a game was won to `FILE`, for match --openings")
	addEncodingFlag(command)
	return command
}

// claim returns the files of --out and --decisive, or nil for each that is not given.
func (f *reportFlags) claim(cmd *cobra.Command, files *guard.Guard, names []string) (merged, decisive *guard.File, err error) {
	files.ReadsStdin(cmd.InOrStdin())
	if f.out != "" { // first, because it alone may be among the inputs
		if merged, err = files.Claim(f.out); err != nil {
			return nil, nil, err
		}
	}
	files.Reads(names...)
	if err = files.Prints(cmd.OutOrStdout()); err == nil && f.decisive != "" {
		decisive, err = files.Claim(f.decisive)
	}
	return merged, decisive, err
}

func (f *reportFlags) read(cmd *cobra.Command, names []string, merged *guard.File) (*match.Tally, error) {
	report := match.Report{
		Files: filesOf(cmd), OneMatch: f.sprt != nil, Warn: warnOn(cmd),
		Refuse: func(refusal *pdn.Error) {
			f.refused = cli.ErrReported
			if !f.json || json.NewEncoder(cmd.OutOrStdout()).Encode(refusal) != nil {
				cmd.PrintErrln(refusal)
			}
		},
	}
	if merged != nil {
		return report.Merge(cmd.Context(), names, merged)
	}
	return report.Summarise(cmd.Context(), names)
}

func (f *reportFlags) run(cmd *cobra.Command, names []string) error {
	var files guard.Guard
	defer files.Close()
	merged, decisive, err := f.claim(cmd, &files, names)
	if err != nil {
		return err
	}
	tally, err := f.read(cmd, names, merged)
	if tally == nil {
		return err
	}
	if misnamed := f.checkAnchor(tally.Names()); misnamed != nil && tally.Games() > 0 {
		return errors.Join(err, misnamed)
	}
	if f.sprt != nil && tally.Games() > 0 && !tally.IsDuel() {
		cmd.PrintErrln("warning: --sprt compares two engines, and these games have more")
	}
	if err = errors.Join(err, f.print(cmd, tally), f.writeDecisive(cmd, tally, decisive)); err != nil {
		return err
	}
	return f.refused
}

func (f *reportFlags) writeDecisive(cmd *cobra.Command, tally *match.Tally, file *guard.File) error {
	switch {
	case file == nil:
		return nil
	case f.refused != nil && !file.IsEmpty():
		return fmt.Errorf("%s is left as it was, because some input was refused", file.Name())
	case !tally.HasDecisive():
		cmd.PrintErrf("warning: no opening was decisive, so %s was not written\n", file.Name())
		return nil
	}
	return file.Replace(tally.WriteDecisive)
}

package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kelso-checkers/kelso/internal/match"
	"github.com/kelso-checkers/kelso/internal/match/rating"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

// summaryFlags are what match and report have in common.
type summaryFlags struct {
	sprt       *rating.SPRT
	normalised bool
	json       bool
}

func (f *summaryFlags) declare(flags *pflag.FlagSet) {
	flags.Func("sprt", "run a sequential test between two leads, `ELO0,ELO1`; add ,ALPHA,BETA for errors other than 0.05", func(value string) error {
		sprt, err := rating.ParseSPRT(value)
		f.sprt = &sprt
		return err
	})
	flags.Func("sprt-model", "the `MODEL` of the SPRT's Elo: logistic (the default) or normalised", func(value string) error {
		if f.normalised = value == "normalised" || value == "normalized"; !f.normalised && value != "logistic" {
			return errors.New("it must be logistic or normalised")
		}
		return nil
	})
	flags.BoolVar(&f.json, "json", false, "print one JSON object a line, the summary last")
}

// test returns the SPRT that was asked for, or nil.
func (f *summaryFlags) test() *rating.SPRT {
	if f.sprt != nil {
		f.sprt.Normalised = f.normalised
	}
	return f.sprt
}

func (f *summaryFlags) print(cmd *cobra.Command, tally *match.Tally) error {
	if f.json {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(tally.SummaryJSON(f.test()))
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), tally.Summary(f.test()))
	return err
}

type reportFlags struct {
	summaryFlags
	out string
}

func newReportCommand() *cobra.Command {
	var f reportFlags
	command := &cobra.Command{
		Use:   "report FILE...",
		Short: "Summarise or merge the games of a match",
		Long: `Summarise the games that "kelso match --out" recorded, in one file or in those of
its shards. A game that is in two files counts once. The match may still be running.`,
		Example: "  kelso report games.pdn\n  kelso report shard-*.pdn --sprt 0,5 --out all.pdn",
		Args:    cobra.MinimumNArgs(1),
		RunE:    f.run,
	}
	f.declare(command.Flags())
	command.Flags().StringVar(&f.out, "out", "", "also write the games, merged and in order, to `FILE`")
	return command
}

func (f *reportFlags) run(cmd *cobra.Command, files []string) (err error) {
	var refused error
	report := match.Report{
		Warn: func(doubt error) { cmd.PrintErrln("warning:", doubt) },
		Refuse: func(refusal *pdn.Error) {
			refused = cli.ErrReported
			if !f.json || json.NewEncoder(cmd.OutOrStdout()).Encode(refusal) != nil {
				cmd.PrintErrln(refusal)
			}
		},
	}
	var tally *match.Tally
	if f.out == "" {
		tally, err = report.Summarise(cmd.Context(), files, cmd.InOrStdin())
	} else {
		tally, err = report.Merge(cmd.Context(), files, cmd.InOrStdin(), f.out)
	}
	if tally == nil {
		return err
	}
	if f.sprt != nil && tally.Games() > 0 && !tally.IsDuel() {
		report.Warn(errors.New("--sprt compares two engines, and these games have more"))
	}
	if err = errors.Join(err, f.print(cmd, tally)); err != nil {
		return err
	}
	return refused
}

package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kelso-checkers/kelso/internal/match"
	"github.com/kelso-checkers/kelso/internal/match/rating"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

// summaryFlags are what match and report have in common.
type summaryFlags struct {
	sprt       *rating.SPRT
	anchor     match.Anchor
	byOpening  bool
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
	flags.Func("anchor", "fix one rating in the list, as `NAME=ELO` (default: they average 0)", f.anchor.Set)
	flags.BoolVar(&f.byOpening, "by-opening", false, "show which openings were decisive, and for whom")
	flags.BoolVar(&f.json, "json", false, "print one JSON object a line, the summary last")
}

func (f *summaryFlags) questions() match.Questions {
	if f.sprt != nil {
		f.sprt.Normalised = f.normalised
	}
	return match.Questions{SPRT: f.sprt, Anchor: f.anchor, ByOpening: f.byOpening}
}

func (f *summaryFlags) checkAnchor(names []string) error {
	if err := f.anchor.Check(names); err != nil {
		return cli.Usagef("--anchor: %w", err)
	}
	return nil
}

func warnOn(cmd *cobra.Command) func(error) {
	return func(doubt error) { cmd.PrintErrln("warning:", doubt) }
}

func (f *summaryFlags) print(cmd *cobra.Command, tally *match.Tally) error {
	if f.json {
		return json.NewEncoder(cmd.OutOrStdout()).Encode(tally.SummaryJSON(f.questions()))
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), tally.Summary(f.questions()))
	return err
}

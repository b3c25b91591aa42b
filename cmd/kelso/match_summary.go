package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/match/rating"
	"github.com/kelso-checkers/kelso/internal/match/report"
)

// summaryFlags are what match and report have in common.
type summaryFlags struct {
	report.Questions
	normalised bool
}

func (f *summaryFlags) declare(command *cobra.Command) {
	command.PreRunE = func(*cobra.Command, []string) error {
		if f.SPRT == nil && command.Flags().Changed("sprt-model") {
			return errors.New("--sprt-model has no effect without --sprt")
		}
		return nil
	}
	flags := command.Flags()
	flags.Func("sprt", "run a sequential test between two leads, `ELO0,ELO1`; add ,ALPHA,BETA for errors other than 0.05", func(value string) error {
		sprt, err := rating.ParseSPRT(value)
		f.SPRT = &sprt
		return err
	})
	flags.Func("sprt-model", "the `MODEL` of the SPRT's Elo: logistic (the default) or normalised", func(value string) error {
		if f.normalised = value == "normalised" || value == "normalized"; !f.normalised && value != "logistic" {
			return errors.New("it must be logistic or normalised")
		}
		return nil
	})
	flags.Func("anchor", "fix one rating in the list, as `NAME=ELO` (default: they average 0)", f.Anchor.Set)
	flags.BoolVar(&f.ByOpening, "by-opening", false, "show which openings were decisive, and for whom")
	flags.BoolVar(&f.JSON, "json", false, "print one JSON object a line, the summary last")
}

func (f *summaryFlags) questions() report.Questions {
	if f.SPRT != nil {
		f.SPRT.Normalised = f.normalised
	}
	return f.Questions
}

func warnOn(cmd *cobra.Command) func(error) {
	return func(doubt error) { cmd.PrintErrln("warning:", doubt) }
}

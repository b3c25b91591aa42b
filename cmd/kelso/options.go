package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// optionFlag is --option. It takes only the engine options that its command heeds.
type optionFlag struct {
	texts   []string
	ignored []string
	anyway  []string // NAME=VALUE in lower case, for ignored options that ask for what the command does
}

func (f *optionFlag) declare(cmd *cobra.Command, ignored ...string) {
	f.ignored = ignored
	cmd.Flags().StringArrayVar(&f.texts, "option", nil, "set an engine option as `NAME=VALUE`; may be repeated: "+strings.Join(f.offered(), ", "))
}

func (f optionFlag) offered() (names []string) {
	for _, option := range engine.Options() {
		if option.Kind != engine.Button && !slices.Contains(f.ignored, option.Name) {
			names = append(names, option.Name)
		}
	}
	return names
}

// parse returns the options in order, under their own names.
func (f optionFlag) parse(cmd *cobra.Command) (options []analysis.Option, err error) {
	for _, text := range f.texts {
		name, value, ok := strings.Cut(text, "=")
		if !ok {
			return nil, cli.Usagef("--option takes NAME=VALUE, not %q", text)
		}
		option, err := engine.FindOption(name)
		switch offered, flag := f.offered(), strings.ToLower(option.Name); {
		case err != nil:
			return nil, cli.Usagef("--option: unknown option %q: the options are %s", excerpt.Of(name), strings.Join(offered, ", "))
		case slices.Contains(f.anyway, flag+"="+strings.ToLower(value)):
		case !slices.Contains(offered, option.Name):
			return nil, cli.Usagef("--option: %s has no effect on %s, whose options are %s", option.Name, cmd.CommandPath(), strings.Join(offered, ", "))
		case cmd.Flags().Changed(flag):
			return nil, cli.Usagef("--option %s and --%s set the same thing: give only one", option.Name, flag)
		}
		options = append(options, analysis.Option{Name: option.Name, Value: value})
	}
	return options, nil
}

package main

import (
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/match"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/record"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/guard"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

const matchHelp = `Play engines against each other, each opening with both colours, and say which
is stronger. Two engines make a match, and more a round robin with a rating list.

Each --engine is a comma-separated list. Without cmd= or lib= it is Kelso itself.

  name=NAME           its name in the results
  cmd=PROGRAM         a text engine, with any arguments
  arg=WORD            one more argument; may be repeated
  proto=uci|hub       the text engine's protocol (default uci)
  lib=FILE            a CheckerBoard engine library
  dir=FOLDER          its working directory
  option.NAME=VALUE   one of its settings
  tc=, movetime=, nodes=, depth=   limits of its own, in place of the match's

--each takes the same keys, for every engine that does not set them itself.
With no limit given, each move gets 100ms.`

const matchExamples = `  kelso match --engine name=new --engine name=old,cmd=./kelso-old --tc 1+0.01 --sprt 0,10
  kelso match --engine name=deep,depth=8 --engine name=shallow,depth=4 --games 20
  kelso match --each option.Book=off --engine name=d2,depth=2 --engine name=d4,depth=4 --engine name=d6,depth=6 --anchor d2=0
  kelso match --engine name=Kelso --engine lib=engines/cake.dll --movetime 50ms --out games.pdn`

type matchFlags struct {
	summaryFlags
	config   match.Config
	engines  []string
	each     []string
	limit    client.Limit
	openings string
	seed     uint64
	inOrder  bool
	log      string
}

func newMatchCommand() *cobra.Command {
	var f matchFlags
	command := &cobra.Command{
		Use:     "match --engine SPEC --engine SPEC...",
		Short:   "Play engines against each other",
		Long:    matchHelp,
		Example: matchExamples,
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	flags, config := command.Flags(), &f.config
	flags.SortFlags = false
	flags.StringArrayVar(&f.engines, "engine", nil, "an engine, described by `SPEC`; give two or more")
	flags.StringArrayVar(&f.each, "each", nil, "what all the engines share, as a `SPEC`")
	flags.BoolVar(&config.Gauntlet, "gauntlet", false, "pair only the first engine with each of the others")
	flags.IntVar(&config.Games, "games", 0, "play `N` games per pairing (default: each opening twice, or until the SPRT ends)")
	flags.StringVar(&f.openings, "openings", "3move", ballots.DeckNames+", or a `FILE` of FEN lines or PDN")
	flags.Uint64Var(&f.seed, "seed", 1, "shuffle the openings by `N`")
	flags.BoolVar(&f.inOrder, "in-order", false, "play the openings as the deck or file has them, not shuffled")
	addEncodingFlag(command)
	for _, limit := range [][2]string{
		{"tc", "a `CLOCK` for each side, in seconds: 10+0.1, or 40/60 for 40 moves a minute"},
		{"movetime", "the average `TIME` per move, such as 100ms"},
		{"nodes", "search `N` nodes per move"},
		{"depth", "search `N` plies deep"},
	} {
		flags.Func(limit[0], limit[1], func(value string) error { return f.limit.Set(limit[0], value) })
	}
	flags.IntVar(&config.Concurrency, "concurrency", 1, "play `N` games at once")
	f.declare(command)
	flags.StringVar(&config.Out, "out", "", "record the games in a PDN `FILE`, and resume from it")
	flags.Var(&config.Shard, "shard", "play only the I-th of N shares of the games")
	flags.DurationVar(&config.Timeout, "timeout", time.Minute, "the `TIME` after which an engine with no clock forfeits as hung")
	flags.DurationVar(&config.TimeMargin, "time-margin", 0, "the `TIME` by which an engine may overstep its clock")
	flags.Func("adjudicate-win", "end a game when both engines agree on a lead: `CP,MOVES`, such as 400,4", config.Adjudication.Win.Set)
	flags.Func("adjudicate-draw", "end a game when both call it level: `CP,MOVES[,FROM]`, such as 10,8,30", config.Adjudication.Draw.Set)
	flags.BoolVar(&config.Adjudication.Tables, "adjudicate-tables", false, "end a game once the endgame tables prove its result")
	flags.StringVar(&config.Tables.Dir, "tables", endgame.DefaultDir(), "the `FOLDER` of the larger tables, for --adjudicate-tables")
	flags.StringVar(&f.log, "log", "", "append the dialogue with the engines to `FILE`")
	return command
}

func (f *matchFlags) check(cmd *cobra.Command) error {
	switch config := f.config; {
	case len(f.engines) < 2:
		return cli.Usagef("a match needs two engines or more, such as --engine name=A --engine name=B,cmd=PROGRAM")
	case cmd.Flags().Changed("games") && (config.Games < 1 || config.Games > match.MaxGames):
		return cli.Usagef("--games must be from 1 to %d", match.MaxGames)
	case config.Concurrency < 1 || config.Concurrency > match.MaxConcurrency:
		return cli.Usagef("--concurrency must be from 1 to %d", match.MaxConcurrency)
	case config.Timeout <= 0 || config.TimeMargin < 0 || max(config.Timeout, config.TimeMargin) > client.MaxTime:
		return cli.Usagef("--timeout must be positive, --time-margin not negative, and neither above %v", client.MaxTime)
	case cmd.Flags().Changed("tables") && !config.Adjudication.Tables:
		return cli.Usagef("--tables has no effect without --adjudicate-tables; an engine's own are its option.EndgamePath")
	case cmd.Flags().Changed("seed") && f.inOrder:
		return cli.Usagef("--seed has no effect with --in-order")
	case f.SPRT != nil && len(f.engines) > 2:
		return cli.Usagef("--sprt compares two engines, not %d", len(f.engines))
	}
	return nil
}

func (f *matchFlags) configureEngines() (err error) {
	shared := strings.Join(f.each, ",")
	if err := client.CheckShared(shared); err != nil {
		return cli.Usagef("--each: %w", err)
	}
	var specs []client.Spec
	for i, text := range f.engines {
		spec, err := client.ParseSpecs(shared, text)
		if err != nil {
			return cli.Usagef("engine %d: %w", i+1, err)
		}
		specs = append(specs, spec)
	}
	if f.limit == (client.Limit{}) {
		f.limit.MoveTime = 100 * time.Millisecond
	}
	if f.config.Engines, err = match.Engines(specs, f.limit); errors.As(err, new(match.SetupError)) {
		return cli.Usagef("%w", err)
	} else if err != nil {
		return err
	}
	var names []string
	for _, engine := range f.config.Engines {
		names = append(names, engine.Name)
	}
	return f.Anchor.Check(names)
}

// configure completes the configuration from the flags that need work.
func (f *matchFlags) configure(cmd *cobra.Command) (err error) {
	if err := f.configureEngines(); err != nil {
		return err
	}
	config := &f.config
	config.Tables.Warn = warnOn(cmd)
	if config.Openings, err = match.ReadDeck(cmd.Context(), f.openings, filesOf(cmd), warnOn(cmd)); err != nil {
		return err
	}
	if !f.inOrder {
		match.Shuffle(config.Openings, f.seed)
	}
	if config.SPRT = f.questions().SPRT; config.Games == 0 {
		config.Games = config.DefaultGames()
	}
	return nil
}

func (f *matchFlags) protectInputs(cmd *cobra.Command, files *guard.Guard) error {
	if f.openings == "-" {
		files.ReadsStdin(cmd.InOrStdin())
	} else if ballots.Deck(f.openings) == nil {
		files.Reads(f.openings)
	}
	for _, engine := range f.config.Engines {
		files.Reads(engine.Files()...)
	}
	return files.Prints(cmd.OutOrStdout())
}

func (f *matchFlags) run(cmd *cobra.Command) (err error) {
	if err := f.check(cmd); err != nil {
		return err
	}
	if err := f.configure(cmd); err != nil {
		return err
	}
	for _, doubt := range f.config.Doubts() {
		cmd.PrintErrln("warning:", doubt)
	}
	var files guard.Guard
	defer files.Close()
	if err := f.protectInputs(cmd, &files); err != nil {
		return err
	}
	if f.log != "" {
		log, err := match.OpenLog(&files, f.log)
		if err != nil {
			return err
		}
		defer log.Close()
		f.config.Log = log
	}
	opened, err := match.Open(cmd.Context(), f.config, &files)
	if err != nil {
		return err
	}
	err = errors.Join(f.play(cmd, opened), opened.Close())
	if err != nil && opened.Tally().Games() == 0 {
		return err
	}
	return errors.Join(err, opened.Tally().Write(cmd.OutOrStdout(), f.questions()))
}

func (f *matchFlags) play(cmd *cobra.Command, opened *match.Match) error {
	monitor := match.NewMonitor(cmd.ErrOrStderr(), opened)
	defer monitor.Close()
	return opened.Play(cmd.Context(), func(result record.Result) error {
		defer monitor.Show(result)
		if !f.JSON {
			return nil
		}
		if progress.IsTerminal(cmd.OutOrStdout()) {
			monitor.Clear()
		}
		return json.NewEncoder(cmd.OutOrStdout()).Encode(result)
	})
}

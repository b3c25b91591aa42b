package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/dev/yardstick"
	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newYardstickCommand() *cobra.Command {
	command := &cobra.Command{Use: "yardstick", Short: "Measure how soon a search has the right answer"}
	command.AddCommand(newYardstickPickCommand(), newYardstickMiddleCommand(), newYardstickRunCommand(), newYardstickCompareCommand())
	return command
}

func newYardstickPickCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "pick [PDN...]",
		Short: "Print the hard only moves in the endings of some games, which it plays out, or in random ones",
	}
	command.Flags().String("tables", "", "`folder` of the larger tables that judge the moves")
	nodes := command.Flags().Uint64("nodes", 12_000, "nodes with which a search must miss the move")
	count := command.Flags().Int("random", 0, "cases to find among random positions of the largest tables")
	seed := command.Flags().Uint64("seed", 1, "seed of those positions")
	command.RunE = func(cmd *cobra.Command, files []string) error {
		large, own, err := openJudge(cmd, *nodes)
		if err != nil {
			return err
		}
		defer large.Close()
		defer own.Close()
		picker := yardstick.NewPicker(large, own, *nodes)
		fmt.Fprintln(cmd.OutOrStdout(), yardstick.Header)
		for game := range readGames(cmd, files) {
			if c, found := picker.PickFrom(cmd.Context(), game.Replay()); found {
				fmt.Fprintln(cmd.OutOrStdout(), c)
			}
		}
		random := rand.New(rand.NewPCG(*seed, 0))
		for range *count {
			if c, found := picker.PickAtRandom(cmd.Context(), large.MaxPieces(), random); found {
				fmt.Fprintln(cmd.OutOrStdout(), c)
			}
		}
		return cmd.Context().Err()
	}
	return command
}

func newYardstickMiddleCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "pick-middle PDN...",
		Short: "Print the hidden wins in the middle games of some decisive games",
		Args:  cobra.MinimumNArgs(1),
	}
	nodes := command.Flags().Uint64("nodes", 4000, "nodes with which a search must miss the win")
	command.RunE = func(cmd *cobra.Command, files []string) error {
		if *nodes < 1 {
			return cli.Usagef("--nodes must be at least 1")
		}
		tables := endgame.Open(endgame.Config{})
		defer tables.Close()
		picker := yardstick.NewHindsight(tables, *nodes)
		fmt.Fprintln(cmd.OutOrStdout(), yardstick.Header)
		for game := range readGames(cmd, files) {
			for _, side := range [...]board.Color{board.Black, board.White} {
				if game.Result() != pdn.WinFor(side) {
					continue
				}
				if c, found := picker.PickFrom(cmd.Context(), game.Replay(), side); found {
					fmt.Fprintln(cmd.OutOrStdout(), c)
				}
			}
		}
		return cmd.Context().Err()
	}
	return command
}

func newYardstickRunCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "run CASES.tsv OUT.jsonl",
		Short: "Search each case that OUT does not hold yet, and add its outcome",
		Args:  cobra.ExactArgs(2),
	}
	var s yardstick.Settings
	flags := command.Flags()
	flags.Uint64Var(&s.Nodes, "nodes", 3_000_000, "the limit, for each thread")
	flags.DurationVar(&s.Time, "time", 0, "a limit of time instead")
	flags.IntVar(&s.Threads, "threads", 1, "threads that search together")
	flags.BoolVar(&s.Simulate, "simulate", false, "run the threads in lock step on one core")
	flags.BoolVar(&s.Solve, "solve", false, "search as analyze --solve does")
	flags.BoolVar(&s.Proof, "proof", false, "take only a proof as right")
	flags.IntVar(&s.Pieces, "pieces", embedded.Pieces, "the most pieces for which to use the embedded tables")
	flags.Float64Var(&s.Patience, "patience", 0, "end a search that has been right for so many `times` as long as it took")
	program := flags.String("cmd", "", "another build of kelso, to ask in UCI")
	half := flags.Int("half", 0, "0 for the cases to develop on, or 1 for those to report")
	result := flags.String("result", "", "take only the cases with this `value`: win, draw or loss")
	command.MarkFlagsMutuallyExclusive("nodes", "time")
	command.MarkFlagsMutuallyExclusive("simulate", "time")
	command.MarkFlagsMutuallyExclusive("simulate", "cmd")

	command.RunE = func(cmd *cobra.Command, args []string) error {
		if s.Nodes == 0 || s.Threads < 1 || *half != 0 && *half != 1 {
			return cli.Usagef("--nodes and --threads must be at least 1, and --half 0 or 1")
		} else if s.Time > 0 {
			s.Nodes = 0
		}
		cases, err := readFile(args[0], yardstick.ReadCases)
		if err != nil {
			return err
		}
		cases = slices.DeleteFunc(cases, func(c yardstick.Case) bool { return c.Half != *half || *result != "" && c.Value.String() != *result })
		tables := endgame.Open(endgame.Config{MaxPieces: s.Pieces})
		defer tables.Close()
		contestant := s.ThisBuild(tables)
		if *program != "" {
			if contestant, err = s.Program(cmd.Context(), *program); err != nil {
				return err
			}
		}
		return measureInto(cmd, args[1], cases, s, contestant)
	}
	return command
}

func measureInto(cmd *cobra.Command, path string, cases []yardstick.Case, s yardstick.Settings, contestant yardstick.Contestant) error {
	outcomes, err := readFile(path, readOutcomes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(outcomes) > 0 && outcomes[0].Settings != s {
		return fmt.Errorf("%s was begun with other settings: %+v", path, outcomes[0].Settings)
	}
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return err
	}
	defer out.Close()
	for _, c := range cases {
		if slices.ContainsFunc(outcomes, func(o yardstick.Outcome) bool { return o.Position == c.Position }) {
			continue
		}
		outcome, err := s.Measure(cmd.Context(), contestant, c)
		if err != nil {
			return fmt.Errorf("%v: %w", c.Position, err)
		}
		if err := json.NewEncoder(out).Encode(outcome); err != nil {
			return err
		}
		outcomes = append(outcomes, outcome)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "%s: %v\n", path, yardstick.Summarise(outcomes))
	return nil
}

func newYardstickCompareCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "compare BASE.jsonl OTHER.jsonl...",
		Short: "Say how many times as soon each other run had its answers as the first",
		Args:  cobra.MinimumNArgs(2),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var base []yardstick.Outcome
			for i, path := range paths {
				outcomes, err := readFile(path, readOutcomes)
				if err != nil {
					return err
				}
				if i > 0 && isTimed(outcomes) != isTimed(base) {
					return fmt.Errorf("of %s and %s, one counts time and the other nodes", paths[0], path)
				}
				if fmt.Fprintf(cmd.OutOrStdout(), "%s: %v", path, yardstick.Summarise(outcomes)); i == 0 {
					base = outcomes
				} else {
					fmt.Fprintf(cmd.OutOrStdout(), "; %v", yardstick.Compare(base, outcomes))
				}
				fmt.Fprintln(cmd.OutOrStdout())
			}
			return nil
		},
	}
}

func isTimed(run []yardstick.Outcome) bool { return len(run) > 0 && run[0].Settings.Time > 0 }

func readFile[T any](path string, read func(io.Reader) ([]T, error)) ([]T, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	items, err := read(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return items, nil
}

func readOutcomes(r io.Reader) (outcomes []yardstick.Outcome, err error) {
	for decoder := json.NewDecoder(r); err == nil && decoder.More(); {
		outcomes = append(outcomes, yardstick.Outcome{})
		err = decoder.Decode(&outcomes[len(outcomes)-1])
	}
	return outcomes, err
}

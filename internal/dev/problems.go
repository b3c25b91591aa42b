package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/dev/train"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

// minComposeNodes keeps the solver ahead of the search that it should outwit.
const minComposeNodes = 10_000

func newComposeCommand() *cobra.Command {
	var seed, nodes, count uint64
	var proofs bool
	command := &cobra.Command{
		Use:   "compose",
		Short: "Print hard wins and tempting draws from Kelso's own endings, for tune-solver",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if nodes < minComposeNodes {
				return cli.Usagef("--nodes must be at least %d, not %d", minComposeNodes, nodes)
			}
			tables := openTables(cmd)
			defer tables.Close()
			goal := train.ShowWin
			if proofs {
				goal = train.ProveWin
			}
			composer := train.NewComposer(goal, seed, nodes, tables)
			for range count {
				problem, err := composer.Next(cmd.Context())
				if err != nil {
					return err
				}
				if _, err := fmt.Fprintln(cmd.OutOrStdout(), problem.Position, problem.Goal); err != nil {
					return err
				}
			}
			return nil
		},
	}
	flags := command.Flags()
	flags.Uint64Var(&seed, "seed", 1, "seed of the endings")
	flags.Uint64Var(&nodes, "nodes", 400_000, "most nodes that a problem takes to solve")
	flags.Uint64Var(&count, "count", 500, "problems to print")
	flags.BoolVar(&proofs, "proofs", false, "print only wins that are hard to prove, for the finisher")
	return command
}

// readProblems reports every bad line before it fails.
func readProblems(cmd *cobra.Command, files []string) ([]train.Problem, error) {
	var problems []train.Problem
	job := batch.Job{Inputs: batch.Files(files), Stdin: cmd.InOrStdin(), Stdout: cmd.OutOrStdout(), Stderr: cmd.ErrOrStderr()}
	err := job.Run(cmd.Context(), batch.Task{Workers: 1, Work: func(_ context.Context, item batch.Item) ([]byte, error) {
		words := strings.Fields(item.Game.Label)
		goals := slices.DeleteFunc([]train.Goal{train.ShowWin, train.ProveWin, train.SeeDraw}, func(g train.Goal) bool { return !slices.Contains(words, string(g)) })
		if len(goals) != 1 {
			return nil, &pdn.Error{Place: item.Game.Place, Err: errors.New("the label must say either win, proof or draw")}
		}
		problems = append(problems, train.Problem{Position: item.Game.Start, Goal: goals[0]})
		return nil, nil
	}})
	if err == nil && len(problems) == 0 {
		err = fmt.Errorf("no problems in %s", strings.Join(files, ", "))
	}
	return problems, err
}

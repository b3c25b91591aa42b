package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/bench"
	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func newBenchCommand() *cobra.Command {
	var config bench.Config
	var asJSON bool
	command := &cobra.Command{
		Use:   "bench",
		Short: "Measure the search's speed on a fixed workload",
		Long: "Search ten fixed positions, and print the speed and the node count.\n" +
			"On one thread the count is a signature, the same on every CPU.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if config.Depth < 1 || config.Threads < 1 || config.Threads > 256 {
				return cli.Usagef("--depth must be at least 1, and --threads from 1 to 256")
			}
			result, err := bench.Run(cmd.Context(), config)
			if err != nil {
				return err
			}
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(map[string]any{
					"kernels": eval.Kernels(), "time_ms": result.Elapsed.Milliseconds(), "nodes": result.Nodes, "nps": result.NodesPerSecond(),
				})
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "kernels  %s\ntime     %d ms\n%d nodes %d nps\n",
				eval.Kernels(), result.Elapsed.Milliseconds(), result.Nodes, result.NodesPerSecond())
			return err
		},
	}
	command.Flags().IntVar(&config.Depth, "depth", bench.DefaultDepth, "depth of each search")
	command.Flags().IntVar(&config.Threads, "threads", 1, "search threads")
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object")
	return command
}

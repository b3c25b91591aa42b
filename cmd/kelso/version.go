package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/eval"
	"github.com/kelso-checkers/kelso/internal/system/version"
)

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Name the build, the network and the kernels in use",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s\nbuild:   %s\nnetwork: %s\nkernels: %s\n",
				version.Name, version.Build(), eval.Network(), eval.Kernels())
			return err
		},
	}
}

package main

import (
	"fmt"
	"os/exec"

	"github.com/spf13/cobra"
)

// generatorsDir is a module of its own, so that Kelso does not depend on avo.
const generatorsDir = "internal/dev/asmgen"

func newAssemblyCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "assembly",
		Short: "Generate the kernels of the network, the trainer and the endgame tables",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, kernel := range []struct{ generator, out string }{
				{"./amd64", "../../core/network/forward_amd64.s"},
				{"./neon", "../../core/network/forward_arm64.s"},
				{"./vector", "../train/vector/kernels_amd64.s"},
				{"./plane", "../../endgame/plane/kernels_amd64.s"},
				{"./rangecode", "../../endgame/tablefile/rangecode_amd64.s"},
			} {
				generate := exec.CommandContext(cmd.Context(), "go", "run", "-C", generatorsDir, kernel.generator, "-out", kernel.out)
				generate.Stderr = cmd.ErrOrStderr()
				if err := generate.Run(); err != nil {
					return fmt.Errorf("generator %s: %w", kernel.generator, err)
				}
			}
			return nil
		},
	}
}

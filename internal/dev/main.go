// Dev is the one command for working on Kelso: it trains, tunes, fits,
// generates assembly and measures. Run "go run ./internal/dev" at the top of
// the repository. The folders beside this file hold its work and the helpers
// of tests; nothing that users run imports them.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func main() {
	root := &cobra.Command{Use: "dev", Short: "Train, tune, fit, generate and measure"}
	root.AddCommand(newTrainCommand(), newCalibrateCommand(), newConvertCommand(), newSlipsCommand(), newYardstickCommand(), newCoverageCommand(),
		newAssemblyCommand(), newLoadCommand(), newElevenManCommand())
	os.Exit(cli.Run(root))
}

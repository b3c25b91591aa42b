// Kelso-bridge runs a CheckerBoard engine library as a UCI text engine. It is a
// program of its own because loading libraries would cost kelso its static build.
package main

import (
	"fmt"
	"os"
	"os/signal"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/match/bridge"
	"github.com/kelso-checkers/kelso/internal/system/cli"
)

func main() {
	os.Exit(cli.Run(&cobra.Command{
		Use:   "kelso-bridge LIBRARY",
		Short: "Run a CheckerBoard engine library as a UCI text engine",
		Long: `Run a CheckerBoard engine library as a UCI text engine on standard input and output.
"kelso match --engine lib=LIBRARY" starts it for you.`,
		Args: cobra.ExactArgs(1),
		RunE: run,
	}))
}

func run(cmd *cobra.Command, args []string) error {
	// There is nothing to save, and a library cannot be relied on to stop.
	signal.Reset()
	out, err := bridge.TakeStdout()
	if err != nil {
		return err
	}
	library, err := bridge.Load(args[0])
	if err != nil {
		fmt.Fprintln(out, "info string error:", err)
		return err
	}
	return bridge.Serve(library, cmd.InOrStdin(), out)
}

// Kelso is an engine for American checkers. With no arguments it speaks its
// text protocol on standard input and output; "kelso help" lists the rest.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/cli"
)

// additions attach the commands to the root.
var additions []func(root *cobra.Command)

func main() { os.Exit(run()) }

func run() int {
	root := &cobra.Command{
		Use:   "kelso",
		Short: "An engine for American checkers (English draughts)",
	}
	for _, add := range additions {
		add(root)
	}
	return cli.Run(root)
}

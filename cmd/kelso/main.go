// Kelso is an engine for American checkers. With no arguments it speaks its
// text protocol on standard input and output; "kelso help" lists the rest.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/endgame/build"
	"github.com/kelso-checkers/kelso/internal/system/version"
)

func main() {
	build.MoveHome()
	os.Exit(thisLaunch().run(newRootCommand()))
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "kelso",
		Short: "An engine for American checkers (English draughts)",
		Long: `Kelso is an engine for American checkers (English draughts).

With no command it reads its text protocol, UCI with checkers notation, on
standard input. Type "help" there for the commands. A first line of "ugi" or
"hub" picks one of those dialects instead. On Windows, a double click on the
program runs "kelso play".`,
		Example: `  printf 'position startpos moves 11-15\ngo movetime 1000\n' | kelso`,
		Version: version.Number,
		RunE:    runEngine,
	}
	addGroup(root, "Playing:", playCommands()...)
	addGroup(root, "Positions and games:", append(analysisCommands(), newAnnotateCommand(), newPuzzlesCommand())...)
	addGroup(root, "Files and pictures:", newPDNCommand(), newDiagramCommand())
	addGroup(root, "Matches:", newMatchCommand(), newReportCommand())
	addGroup(root, "The engine and what it knows:", newQueryCommand(), newHubCommand(), newPluginCommand(),
		newBookCommand(), newEndgameCommand(), newPerftCommand(), newBenchCommand())
	root.AddCommand(newVersionCommand())
	return root
}

// addGroup lists commands under a title in the help.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

package main

import (
	"bufio"
	"os"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/kelso-checkers/kelso/internal/system/cli"
)

// launch is how the program was started.
type launch struct {
	args       []string
	byExplorer bool // the parent is Windows's desktop, and no shell or GUI
	atTerminal bool // standard input is no pipe or file
}

func thisLaunch() launch {
	atTerminal := term.IsTerminal(int(os.Stdin.Fd()))
	// Finding the parent lists every process, which a program on pipes need not wait for.
	return launch{os.Args[1:], atTerminal && mousetrap.StartedByExplorer(), atTerminal}
}

// run executes the command that the launch asks for, and returns the exit code.
// A double click opens the board. Its window closes with the program, so after
// a failure the program waits until the message has been read.
func (l launch) run(root *cobra.Command) int {
	cobra.MousetrapHelpText = "" // cobra would refuse a double click
	clicked := l.byExplorer && l.atTerminal
	if clicked && len(l.args) == 0 {
		l.args = []string{"play"}
	}
	root.SetArgs(l.args)
	code := cli.Run(root)
	if clicked && code != 0 && code != cli.ExitInterrupted {
		root.PrintErrln("Press Enter to close this window.")
		bufio.NewScanner(root.InOrStdin()).Scan()
	}
	return code
}

// Package cli gives the project's commands the same exit codes, error lines
// and answer to Ctrl-C.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/internal/system/guard"
)

const (
	exitFailed = 1
	exitUsage  = 2
)

// ExitInterrupted is the exit code of a command that a signal ended.
const ExitInterrupted = 130

// ErrReported makes a command exit with code 1 and no further message, when it
// has already reported each refused item.
var ErrReported = errors.New("some input was refused")

// ErrStopped makes a command exit with code 0 after a signal: for a server, that is the usual end.
var ErrStopped = errors.New("stopped")

type usageError struct{ error }

// Usagef returns an error that makes a command exit with code 2 and point to its help.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run executes a command tree and returns the exit code. The commands' context
// is cancelled by Ctrl-C or SIGTERM; a second signal ends the process at once.
func Run(root *cobra.Command) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)

	// Whatever cobra refuses before a command starts is a matter of usage.
	started := false
	markStart(root, &started)
	root.SilenceErrors, root.SilenceUsage = true, true
	command, err := root.ExecuteContextC(ctx)

	_, misused := errors.AsType[usageError](err)
	_, clashed := errors.AsType[guard.ClashError](err)
	switch {
	case err == ErrStopped: //nolint:errorlint // joined with a failure, it is a failure
		return 0
	case ctx.Err() != nil:
		if err != nil && !errors.Is(err, context.Canceled) && !errors.Is(err, context.Cause(ctx)) && !errors.Is(err, ErrReported) {
			root.PrintErrf("%s: %v\n", root.Name(), err)
		}
		return ExitInterrupted
	case err == nil:
		return 0
	case misused || clashed || !started:
		root.PrintErrf("%s: %v\nRun '%s --help' for usage.\n", root.Name(), err, command.CommandPath())
		return exitUsage
	case !errors.Is(err, ErrReported):
		root.PrintErrf("%s: %v\n", root.Name(), err)
	}
	return exitFailed
}

// markStart makes every command in the tree set started when it runs.
func markStart(command *cobra.Command, started *bool) {
	run := command.RunE
	if run == nil {
		run = requireSubcommand
	}
	command.RunE = func(c *cobra.Command, args []string) error {
		*started = true
		return run(c, args)
	}
	for _, child := range command.Commands() {
		markStart(child, started)
	}
}

// requireSubcommand stands in for a command that only groups others, which
// cobra would let succeed with any arguments.
func requireSubcommand(command *cobra.Command, args []string) error {
	if len(args) > 0 {
		return Usagef("unknown command %q for %q", args[0], command.CommandPath())
	}
	return command.Help()
}

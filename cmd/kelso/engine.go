package main

import (
	"context"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/version"
	"github.com/kelso-checkers/kelso/protocol"
)

const greeting = version.Name + `, with endgame tables of %s.
Try "go movetime 1000", "d" or "help"; "kelso play" opens a board in the browser.
`

func runEngine(cmd *cobra.Command, _ []string) error {
	if term.IsTerminal(int(os.Stdin.Fd())) {
		cmd.PrintErrf(greeting, defaultTables())
	}
	return serveEngine(cmd, protocol.Serve)
}

func newHubCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hub",
		Short: "Speak the Hub protocol, for pydraughts",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return serveEngine(cmd, protocol.ServeHub) },
	}
}

func serveEngine(cmd *cobra.Command, serve func(context.Context, protocol.Engine, io.Reader, io.Writer) error) error {
	// The process ends with the session, and that frees the engine faster than Close.
	return serve(cmd.Context(), &soleEngine{Engine: engine.New()}, cmd.InOrStdin(), cmd.OutOrStdout())
}

// soleEngine has the process to itself, and so may fit Go's runtime to its options.
type soleEngine struct {
	*engine.Engine
	gcPercent int
}

func (e *soleEngine) Search(ctx context.Context, request engine.Request) (engine.Result, error) {
	// Without spare processors, reading "stop" would wait for a search thread to
	// be preempted. One is for the read, which blocks, and one for the answer.
	if wanted := e.number("Threads") + 2; runtime.GOMAXPROCS(0) < wanted {
		runtime.GOMAXPROCS(wanted)
	}
	// Left alone, the collector would let garbage grow as large as the hash table.
	const garbageMiB = 16
	if wanted := min(max(100*garbageMiB/e.number("Hash"), 1), 100); wanted != e.gcPercent && os.Getenv("GOGC") == "" {
		e.gcPercent = wanted
		debug.SetGCPercent(wanted)
	}
	return e.Engine.Search(ctx, request)
}

func (e *soleEngine) number(option string) int {
	text, _ := e.Option(option)
	number, _ := strconv.Atoi(text)
	return number
}

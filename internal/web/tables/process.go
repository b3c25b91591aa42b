package tables

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"slices"
	"strconv"

	"github.com/kelso-checkers/kelso/internal/endgame/build"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/system/background"
)

// Progress is how far a build has come. It is zero while the files that are there already are checked.
type Progress struct {
	Done   float64 `json:"done"` // from 0 to 1
	LeftMS int64   `json:"left_ms"`
}

// Build makes the tables of up to so many pieces in a folder, until they are whole or ctx ends.
type Build func(ctx context.Context, dir string, pieces int, report func(Progress)) error

// InThisProcess is a [Build] that takes every core, and sets the memory limit of the whole process.
func InThisProcess(ctx context.Context, dir string, pieces int, report func(Progress)) error {
	return build.Job{
		Where: store.Location{Dir: dir}, Scope: index.NewScope(pieces, true), Threads: runtime.GOMAXPROCS(0),
		OnProgress: func(p build.Progress) { report(Progress{p.Done, p.Left.Milliseconds()}) },
	}.Run(ctx, io.Discard, io.Discard)
}

// message is a line from a child process to the server.
type message struct {
	Progress
	Error string `json:"error,omitempty"`
}

// InChildProcess returns a [Build] that runs a program, which must call [RunChild] with its last two arguments.
// Goroutines have no priorities, but a process has, and its gigabytes are neither the server's to collect nor to die of.
func InChildProcess(program string, arguments ...string) Build {
	return func(ctx context.Context, dir string, pieces int, report func(Progress)) error {
		// A build loses next to nothing by being killed.
		child := exec.CommandContext(ctx, program, slices.Concat(arguments, []string{dir, strconv.Itoa(pieces)})...)
		_, inErr := child.StdinPipe() // it closes however the server ends
		output, outErr := child.StdoutPipe()
		if err := errors.Join(inErr, outErr); err != nil {
			return err
		}
		if err := background.Start(child); err != nil {
			return fmt.Errorf("the builder could not be started: %w", err)
		}
		var last message
		for lines := json.NewDecoder(output); lines.Decode(&last) == nil; {
			report(last.Progress)
		}
		switch err := child.Wait(); {
		case last.Error != "":
			return errors.New(last.Error)
		case err != nil:
			return fmt.Errorf("the builder was ended (%w), perhaps for lack of memory", err)
		}
		return nil
	}
}

// RunChild builds tables and tells the server of it on out. It stops when in is closed, so it never outlives the server.
func RunChild(ctx context.Context, dir string, pieces int, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		_, _ = io.Copy(io.Discard, in)
		cancel()
	}()
	lines := json.NewEncoder(out)
	var last message
	err := InThisProcess(ctx, dir, pieces, func(p Progress) {
		last.Progress = p
		_ = lines.Encode(last) // a server that has gone has closed in too
	})
	if err != nil && ctx.Err() == nil {
		last.Error = err.Error()
		return lines.Encode(last)
	}
	return err
}

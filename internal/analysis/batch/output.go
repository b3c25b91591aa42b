package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"syscall"

	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/guard"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

// writeError is a failure of the output, as opposed to the work.
type writeError struct{ error }

func (e writeError) Unwrap() error { return e.error }

// Run does the task. When ctx ends it keeps the output that is finished. It
// returns cli.ErrReported if any item was refused or faulty.
func (j Job) Run(ctx context.Context, task Task) error {
	var files guard.Guard
	defer files.Close()
	out, err := j.ClaimOutput(&files)
	switch {
	case err != nil:
		return err
	case out != nil && !out.IsStream():
		return j.runToFile(ctx, task, out)
	case j.Resume:
		return cli.Usagef("--resume goes on with a file: name it with --out")
	case out == nil:
		return j.runToStream(ctx, task, j.Stdout)
	}
	stream, err := out.Open()
	if err != nil {
		return err
	}
	defer stream.Close()
	return j.runToStream(ctx, task, stream)
}

// ClaimOutput claims Out, and refuses it if it is an input. It returns nil for standard output.
func (j Job) ClaimOutput(files *guard.Guard) (*guard.File, error) {
	files.Reads(j.AlsoReads...)
	for _, in := range j.Inputs {
		if files.Reads(in.File); in.File == textfile.Stdin {
			files.ReadsStdin(j.Stdin)
		}
	}
	if j.Out == "" || j.Out == "-" {
		return nil, files.Prints(j.Stdout)
	}
	return files.Claim(j.Out)
}

func (j Job) runToStream(ctx context.Context, task Task, w io.Writer) error {
	_, err := j.run(ctx, task, destination{Writer: w})
	if _, ok := errors.AsType[writeError](err); !ok {
		return err
	}
	if isClosedPipe(err) {
		return nil
	}
	return fmt.Errorf("cannot write the output: %w", err)
}

func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = syscall.Errno(109), syscall.Errno(232) // Windows
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, pipeClosing))
}

package batch

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"github.com/kelso-checkers/kelso/internal/system/atomicfile"
	"github.com/kelso-checkers/kelso/internal/system/cli"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

// writeError is a failure of the output, as opposed to the work.
type writeError struct{ error }

func (e writeError) Unwrap() error { return e.error }

// filler writes the whole output, and says how many items went into it.
type filler func(io.Writer) (items int, err error)

func (j Job) withOutput(fill filler) error {
	if j.Out == "" || j.Out == "-" {
		if name := j.inputThatIs(statStream(j.Stdout)); name != "" {
			return cli.Usagef("standard output goes to the input file %s: write to another file", name)
		}
		return fillStream(j.Stdout, fill)
	}
	info, err := os.Stat(j.Out)
	if name := j.inputThatIs(info); name != "" {
		return cli.Usagef("the output would replace the input file %s: write to another file", name)
	}
	if err != nil || info.Mode().IsRegular() {
		return fillFile(j.Out, fill)
	}
	// A device or a pipe must be written, not replaced.
	stream, err := os.OpenFile(j.Out, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer stream.Close()
	return fillStream(stream, fill)
}

func fillStream(w io.Writer, fill filler) error {
	_, err := fill(w)
	if _, ok := errors.AsType[writeError](err); !ok {
		return err
	}
	if isClosedPipe(err) {
		return nil
	}
	return fmt.Errorf("cannot write the output: %w", err)
}

// fillFile keeps what was finished when the work stops early, but lets no run
// that failed outright replace an earlier file.
func fillFile(path string, fill filler) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	var outcome error
	errNothing := errors.New("nothing to write")
	err := atomicfile.Write(path, func(w io.Writer) error {
		var items int
		items, outcome = fill(w)
		if failure, ok := errors.AsType[writeError](outcome); ok {
			return failure
		}
		if _, err := os.Stat(path); err == nil && items == 0 && outcome != nil {
			return errNothing
		}
		return nil
	})
	if err != nil && !errors.Is(err, errNothing) {
		return err
	}
	return outcome
}

// inputThatIs returns the name of the input that is the given file, under any path, or "".
func (j Job) inputThatIs(output fs.FileInfo) string {
	if output == nil || !output.Mode().IsRegular() {
		return ""
	}
	for _, in := range j.Inputs {
		name := in.File
		info, _ := os.Stat(name)
		if name == textfile.Stdin {
			name, info = "on standard input", statStream(j.Stdin)
		}
		if info != nil && os.SameFile(info, output) {
			return name
		}
	}
	return ""
}

func statStream(stream any) fs.FileInfo {
	if file, ok := stream.(*os.File); ok {
		if info, err := file.Stat(); err == nil {
			return info
		}
	}
	return nil
}

func isClosedPipe(err error) bool {
	const brokenPipe, pipeClosing = syscall.Errno(109), syscall.Errno(232) // Windows
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, pipeClosing))
}

package textfile

import (
	"context"
	"errors"
	"io"
	"os"
)

// Stdin is the name that stands for standard input.
const Stdin = "-"

// Open opens the named file, or stdin for [Stdin]. Reading fails once ctx is
// done, even while it waits on a terminal or a pipe.
func Open(ctx context.Context, name string, stdin io.Reader) (io.ReadCloser, error) {
	if name != Stdin {
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			return nil, errors.New("is a folder, not a file")
		}
	}
	// Opening and reading a pipe cannot be interrupted, so a goroutine does both.
	reader, writer := io.Pipe()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		writer.CloseWithError(copyNamed(writer, name, stdin))
	}()
	return reader, nil
}

func copyNamed(w io.Writer, name string, stdin io.Reader) error {
	source := stdin
	if name != Stdin {
		file, err := os.Open(name)
		if err != nil {
			return withoutPath(err)
		}
		defer file.Close()
		source = file
	}
	_, err := io.Copy(w, source)
	return withoutPath(err)
}

// withoutPath drops the file's name from an error: callers put it in front.
func withoutPath(err error) error {
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return failure.Err
	}
	return err
}

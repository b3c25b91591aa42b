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
	if name == Stdin {
		if isStored(stdin) {
			return &storedFile{ctx, stdin, io.NopCloser(nil)}, nil
		}
	} else if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, errors.New("is a folder, not a file")
	} else if err == nil && info.Mode().IsRegular() {
		file, err := os.Open(name)
		if err != nil {
			return nil, withoutPath(err)
		}
		return &storedFile{ctx, file, file}, nil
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

// storedFile is a source that never waits for a writer.
type storedFile struct {
	ctx    context.Context
	source io.Reader
	io.Closer
}

func (f *storedFile) Read(p []byte) (int, error) {
	if err := f.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := f.source.Read(p)
	return n, withoutPath(err)
}

// isStored tells a file or memory from a pipe or a terminal.
func isStored(source io.Reader) bool {
	switch source := source.(type) {
	case *os.File:
		info, err := source.Stat()
		return err == nil && info.Mode().IsRegular()
	case *storedFile, io.Seeker:
		return true
	}
	return false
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

package guard

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

const newFileMode = 0o666 // less the umask

// File is an output that a command has claimed.
type File struct {
	place
	guard *Guard
}

// Name returns the name under which the file was claimed.
func (f *File) Name() string { return f.name }

// Path returns where the file really is.
func (f *File) Path() string { return f.path }

// Is reports whether a name leads to the file.
func (f *File) Is(name string) bool { return f.is(locate(name)) }

// Failure returns an error in writing the file, or its draft, under the name that the user gave.
func (f *File) Failure(err error) error { return f.failure(err) }

// IsStream reports whether the file is a device or a pipe, which is written and never replaced.
func (f *File) IsStream() bool { return f.info != nil && !f.info.Mode().IsRegular() }

// IsEmpty reports whether there is nothing in the file to lose.
func (f *File) IsEmpty() bool {
	info, err := os.Stat(f.path)
	return err != nil || info.Size() == 0
}

// Open opens or makes the file for reading and writing in place, as records
// that grow need. The caller must close it. A stream is opened for writing only.
func (f *File) Open() (*os.File, error) { return f.open(0) }

// open shares a file that is opened for appending with others that append.
func (f *File) open(flag int) (*os.File, error) {
	access := os.O_RDWR
	if f.IsStream() {
		access = os.O_WRONLY
	}
	file, err := os.OpenFile(f.name, access|flag|os.O_CREATE, newFileMode)
	if err != nil {
		return nil, f.failure(err)
	}
	// A second hard link has another lock file.
	if !f.IsStream() && !f.holdContents(file, flag&os.O_APPEND != 0) {
		return nil, errors.Join(f.failure(ErrBusy), file.Close())
	}
	return file, nil
}

// Replace gives the file what fill writes, if fill succeeds. A crash leaves the
// old contents or the new, never a part of either. It may be called repeatedly.
func (f *File) Replace(fill func(io.Writer) error) error {
	if !f.IsStream() {
		return f.replace(fill)
	}
	stream, err := f.Open()
	if err != nil {
		return err
	}
	if err := errors.Join(fillBuffered(stream, fill), stream.Close()); err != nil {
		return f.failure(err)
	}
	return nil
}

// ReplaceBytes is [File.Replace] for contents that are already in memory.
func (f *File) ReplaceBytes(contents []byte) error { return f.Replace(bytesOf(contents)) }

// Write claims, replaces and releases one file, for a caller that has no input
// to protect. It waits a moment for another that is doing the same.
func Write(name string, fill func(io.Writer) error) error {
	const pause, attempts = 20 * time.Millisecond, 50
	var g Guard
	defer g.Close()
	file, err := g.Claim(name)
	for attempt := 1; attempt < attempts && errors.Is(err, ErrBusy); attempt++ {
		time.Sleep(pause)
		file, err = g.Claim(name)
	}
	if err != nil {
		return err
	}
	return file.Replace(fill)
}

// WriteBytes is [Write] for contents that are already in memory.
func WriteBytes(name string, contents []byte) error { return Write(name, bytesOf(contents)) }

func bytesOf(contents []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(contents)
		return err
	}
}

func (p place) replace(fill func(io.Writer) error) error {
	dir, base := filepath.Split(p.path)
	temporary, err := p.createBeside(dir + "." + base + "." + rand.Text()[:10] + ".tmp")
	if err != nil {
		return p.failure(err)
	}
	if err = fillBuffered(temporary, fill); err == nil {
		err = p.install(temporary)
	}
	if err != nil {
		_, _ = temporary.Close(), os.Remove(temporary.Name())
		return p.failure(err)
	}
	return nil
}

// createBeside makes a file to take p's place, with p's permissions if it exists.
func (p place) createBeside(path string) (*os.File, error) {
	if p.private {
		return os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o600)
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, newFileMode)
	if old, missing := os.Stat(p.path); err == nil && missing == nil {
		_ = file.Chmod(old.Mode().Perm()) // some file systems have none
	}
	return file, err
}

// install closes a finished file and puts it in p's place.
func (p place) install(finished *os.File) error {
	if err := errors.Join(finished.Sync(), finished.Close()); err != nil {
		return err
	}
	// On Windows this waits a moment for a reader, such as a virus scanner, to let go.
	return robustio.Rename(finished.Name(), p.path)
}

func fillBuffered(file *os.File, fill func(io.Writer) error) error {
	buffered := bufio.NewWriter(file)
	if err := fill(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

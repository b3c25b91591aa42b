package guard

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/gofrs/flock"
)

// ErrBusy is the cause of an error about a file or folder that another command holds.
var ErrBusy = errors.New("in use by another running command")

// lockMode tries to take a lock, without waiting.
type lockMode func(*flock.Flock) (bool, error)

func exclusive(file *flock.Flock) (bool, error) { return file.TryLock() }
func shared(file *flock.Flock) (bool, error)    { return file.TryRLock() }

// disposal says what becomes of a lock's file.
type disposal bool

const (
	keepAfter   disposal = false
	removeAfter disposal = true
)

// lock is held by the operating system, so a command that is killed leaves none behind.
type lock struct {
	file     *flock.Flock
	disposal disposal
}

// errNoLocks is the answer of a file system that has none, as on some clusters.
var errNoLocks = errors.New("its file system gives no lock")

// lock returns [ErrBusy], [errNoLocks], or the failure to open the file.
func (g *Guard) lock(path string, mode lockMode, after disposal) error {
	// NFS gives an exclusive lock only on a file that is open for writing.
	for access := os.O_RDWR; ; {
		file := flock.New(path, flock.SetFlag(os.O_CREATE|access), flock.SetPermissions(newFileMode))
		locked, err := mode(file)
		_, unopened := errors.AsType[*fs.PathError](err)
		switch {
		case unopened && errors.Is(err, fs.ErrPermission) && access == os.O_RDWR:
			access = os.O_RDONLY // another user's file, which a local disk locks all the same
		case unopened:
			return err
		case err != nil:
			return fmt.Errorf("%w (%w)", errNoLocks, err)
		case !locked:
			return ErrBusy
		case isInPlace(file):
			g.releases = append(g.releases, (&lock{file, after}).release)
			return nil
		}
		_ = file.Unlock()
	}
}

// lockOrMark keeps others out with a marker file where there are no locks. That
// is second best, because a kill leaves it behind, and only the user can tell.
func (g *Guard) lockOrMark(name, path string, mode lockMode, after disposal) error {
	cause := g.lock(path, mode, after)
	if !errors.Is(cause, errNoLocks) {
		return cause
	}
	if info, err := os.Stat(path); after == removeAfter && err == nil && info.Size() == 0 {
		_ = os.Remove(path)
	}
	path += ".held"
	marker, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newFileMode)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%w, and another command has marked it as in use; if that has ended, remove %s", cause, path)
	} else if err != nil {
		return err
	}
	g.releases = append(g.releases, func() { _ = os.Remove(path) })
	g.warn("%s: %v, so %s keeps other commands out; remove that if this one is killed", name, cause, path)
	return marker.Close()
}

// warn speaks once, since a command's files are as a rule on one file system.
func (g *Guard) warn(format string, args ...any) {
	if !g.warned {
		g.warned = true
		fmt.Fprintf(cmp.Or[io.Writer](g.warnings, os.Stderr), "warning: "+format+"\n", args...)
	}
}

// isInPlace is false if the last holder removed the file between our opening and locking it.
func isInPlace(file *flock.Flock) bool {
	held, err := file.Stat()
	if err != nil {
		return true
	}
	named, err := os.Stat(file.Path())
	return !errors.Is(err, fs.ErrNotExist) && (err != nil || os.SameFile(held, named))
}

func (l *lock) release() {
	// Windows removes no file that is open, which also makes a later removal safe there.
	stays := l.disposal == removeAfter && l.isOursAlone() && os.Remove(l.file.Path()) != nil
	_ = l.file.Unlock()
	if stays {
		_ = os.Remove(l.file.Path())
	}
}

// isOursAlone is false for a lock that others share, and for a user's file of the same name.
func (l *lock) isOursAlone() bool {
	if l.file.RLocked() {
		_ = l.file.Unlock()
		if alone, _ := l.file.TryLock(); !alone || !isInPlace(l.file) {
			return false
		}
	}
	info, err := l.file.Stat()
	return err == nil && info.Size() == 0
}

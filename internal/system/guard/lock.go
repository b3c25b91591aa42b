package guard

import (
	"errors"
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

// lock takes none where the file system has none, as on some clusters.
func (g *Guard) lock(path string, mode lockMode, after disposal) error {
	for {
		file := flock.New(path, flock.SetPermissions(newFileMode))
		locked, err := mode(file)
		if cause, ok := errors.AsType[*fs.PathError](err); ok && cause.Op == "open" {
			return err
		}
		switch {
		case err != nil:
			return nil //nolint:nilerr // the work goes on without a lock
		case !locked:
			return ErrBusy
		case isInPlace(file):
			g.locks = append(g.locks, &lock{file, after})
			return nil
		}
		_ = file.Unlock()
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

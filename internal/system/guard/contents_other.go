//go:build !windows

package guard

import (
	"errors"
	"os"
)

// holdContents locks an open file, and is false if another command has done so.
func (f *File) holdContents(_ *os.File, sharing bool) bool {
	mode := exclusive
	if sharing {
		mode = shared
	}
	return !errors.Is(f.guard.lock(f.path, mode, keepAfter), ErrBusy)
}

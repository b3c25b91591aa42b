package guard

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

// holdContents locks an open file, and is false if another command has done so.
// A lock on Windows keeps out readers too, so it is on a byte that no file reaches.
func (f *File) holdContents(file *os.File, sharing bool) bool {
	flags := uint32(windows.LOCKFILE_FAIL_IMMEDIATELY)
	if !sharing {
		flags |= windows.LOCKFILE_EXCLUSIVE_LOCK
	}
	err := windows.LockFileEx(windows.Handle(file.Fd()), flags, 0, 1, 0, &windows.Overlapped{OffsetHigh: 1 << 30})
	return !errors.Is(err, windows.ERROR_LOCK_VIOLATION)
}

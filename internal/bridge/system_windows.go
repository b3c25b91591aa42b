package bridge

import (
	"fmt"
	"os"

	"golang.org/x/sys/windows"
)

func openLibrary(path string) (find func(symbol string) (uintptr, error), err error) {
	// A missing dependency must be an error, not a dialog that waits for a click.
	windows.SetErrorMode(windows.SEM_FAILCRITICALERRORS | windows.SEM_NOGPFAULTERRORBOX)
	handle, err := windows.LoadLibraryEx(path, 0, windows.LOAD_WITH_ALTERED_SEARCH_PATH)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return func(symbol string) (uintptr, error) { return windows.GetProcAddress(handle, symbol) }, nil
}

// TakeStdout returns the standard output for the protocol alone. Whatever a
// library loaded later prints goes to standard error.
func TakeStdout() (*os.File, error) {
	return os.Stdout, windows.SetStdHandle(windows.STD_OUTPUT_HANDLE, windows.Stderr)
}

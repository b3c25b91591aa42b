package bridge

import (
	"fmt"
	"os"
	"syscall"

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
// library prints from then on goes to standard error.
func TakeStdout() (*os.File, error) {
	// A C runtime that is already loaded has noted the handle, and tries to close it when redirected.
	const protectFromClose = 2
	_ = windows.SetHandleInformation(windows.Stdout, protectFromClose, protectFromClose)
	for _, runtime := range []string{"msvcrt.dll", "ucrtbase.dll"} {
		var module windows.Handle
		if windows.GetModuleHandleEx(0, windows.StringToUTF16Ptr(runtime), &module) != nil {
			continue
		}
		if dup2, err := windows.GetProcAddress(module, "_dup2"); err == nil {
			_, _, _ = syscall.SyscallN(dup2, 2, 1)
		}
	}
	return os.Stdout, windows.SetStdHandle(windows.STD_OUTPUT_HANDLE, windows.Stderr)
}

//go:build unix

package bridge

import (
	"os"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

func openLibrary(path string) (find func(symbol string) (uintptr, error), err error) {
	handle, err := purego.Dlopen(path, purego.RTLD_NOW|purego.RTLD_LOCAL)
	return func(symbol string) (uintptr, error) { return purego.Dlsym(handle, symbol) }, err
}

// TakeStdout returns the standard output for the protocol alone. Whatever a
// library prints from then on goes to standard error.
func TakeStdout() (*os.File, error) {
	private, err := unix.Dup(unix.Stdout)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(private), "stdout"), unix.Dup2(unix.Stderr, unix.Stdout)
}

//go:build integration

package plugintest

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

const program, libraryEnding = "kelso", ".so"

func build() (folder string, err error) {
	for _, command := range []*exec.Cmd{
		exec.Command("make", "plugin", "DIST="+scratch),
		exec.Command("go", "build", "-o", scratch, "./cmd/kelso-bridge"),
	} {
		command.Dir = "../../.."
		if output, err := command.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%v: %w\n%s", command, err, output)
		}
	}
	return scratch, nil
}

// installFile links, since a program cannot start while a parallel test's child has inherited it open.
func installFile(source, target string) error { return os.Symlink(source, target) }

func openLibrary(path string) (uintptr, error) { return purego.Dlopen(path, purego.RTLD_NOW) }
func closeLibrary(handle uintptr) error        { return purego.Dlclose(handle) }

func (l *library) freezeEngines()   { l.signalEngines(syscall.SIGSTOP) }
func (l *library) killEngines() int { return l.signalEngines(syscall.SIGKILL) }

// signalEngines signals the children that this copy started, and returns their
// number once each has stopped or died. A signal takes effect some time after it is sent.
func (l *library) signalEngines(signal syscall.Signal) (count int) {
	paths, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	for _, path := range paths {
		if arguments, _ := os.ReadFile(path); bytes.HasSuffix(arguments, []byte("\x00plugin\x00"+l.path+"\x00")) {
			pid, _ := strconv.Atoi(filepath.Base(filepath.Dir(path)))
			if syscall.Kill(pid, signal) == nil {
				awaitSignal(pid, signal)
				count++
			}
		}
	}
	return count
}

// awaitSignal leaves the child for the library to reap, and returns at once if it has done so.
func awaitSignal(pid int, signal syscall.Signal) {
	states := unix.WEXITED
	if signal == syscall.SIGSTOP {
		states |= unix.WSTOPPED
	}
	for {
		if err := unix.Waitid(unix.P_PID, pid, new(unix.Siginfo), states|unix.WNOWAIT, nil); !errors.Is(err, unix.EINTR) {
			return
		}
	}
}

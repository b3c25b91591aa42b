//go:build integration && linux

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
	"testing"
	"time"

	"github.com/ebitengine/purego"
	"golang.org/x/sys/unix"
)

// built is the folder that holds kelso, kelso.so and kelso-bridge.
var built string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) (err error) {
	if built, err = os.MkdirTemp("", "plugintest"); err != nil {
		return err
	}
	defer os.RemoveAll(built)
	for _, command := range []*exec.Cmd{
		exec.Command("make", "plugin", "DIST="+built),
		exec.Command("go", "build", "-o", built, "./cmd/kelso-bridge"),
	} {
		command.Dir = "../../.."
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%v: %w\n%s", command, err, output)
		}
	}
	// The library reads C's environment, which os.Setenv reaches through purego.
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_CACHE_HOME"} {
		if err := os.Setenv(name, filepath.Join(built, name)); err != nil {
			return err
		}
	}
	m.Run()
	return nil
}

// library is a copy of the plug-in in a folder of its own, loaded as a GUI loads it.
type library struct {
	t             *testing.T
	path          string
	handle        uintptr
	enginecommand func(command string, reply *byte) int32
	getmove       func(board *[8][8]int32, color int32, maxtime float64, status *byte, playnow *int32, info, moreinfo int32, move *int32) int32
}

func load(t *testing.T) *library {
	t.Helper()
	// Settings go by the library's name, so each test has its own.
	l := &library{t: t, path: filepath.Join(t.TempDir(), t.Name()+" é.so")}
	code, err := os.ReadFile(filepath.Join(built, "kelso.so"))
	if err == nil {
		err = os.WriteFile(l.path, code, 0o755)
	}
	if err == nil {
		l.handle, err = purego.Dlopen(l.path, purego.RTLD_NOW)
	}
	if err != nil {
		t.Fatal(err)
	}
	purego.RegisterLibFunc(&l.enginecommand, l.handle, "enginecommand")
	purego.RegisterLibFunc(&l.getmove, l.handle, "getmove")
	t.Cleanup(func() { l.killEngines() })
	return l
}

func (l *library) installProgram() *library {
	if err := os.Symlink(filepath.Join(built, "kelso"), filepath.Join(filepath.Dir(l.path), "kelso")); err != nil {
		l.t.Fatal(err)
	}
	return l
}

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

func cString(buffer []byte) string {
	text, _, _ := bytes.Cut(buffer, []byte{0})
	return string(text)
}

// command fails the test if the reply would overflow the smallest of CheckerBoard's buffers.
func (l *library) command(text string) (reply string, handled bool) {
	l.t.Helper()
	buffer := bytes.Repeat([]byte{'#'}, 1024)
	handled = l.enginecommand(text, &buffer[0]) == 1
	if len(bytes.TrimRight(buffer, "#")) > 250 {
		l.t.Errorf("the reply to %.40q is too long", text)
	}
	return cString(buffer), handled
}

func (l *library) expect(command, want string) {
	l.t.Helper()
	if got, handled := l.command(command); !handled || got != want {
		l.t.Errorf("%.40q: got %q (handled: %v), want %q", command, got, handled, want)
	}
}

// call is one getmove for Black.
type call struct {
	board   [8][8]int32
	status  [1024]byte
	playNow int32
	move    [68]int32 // one more than the library may write
	result  chan int32
}

func (l *library) start(board [8][8]int32, seconds float64) *call {
	c := &call{board: board, result: make(chan int32, 1)}
	go func() { c.result <- l.getmove(&c.board, 2, seconds, &c.status[0], &c.playNow, 0, 0, &c.move[0]) }()
	return c
}

// awaitAnalysis returns once the status line shows that the search is under way.
func (c *call) awaitAnalysis(t *testing.T) {
	t.Helper()
	for !bytes.HasPrefix(c.status[:], []byte("value ")) {
		select {
		case <-c.result:
			t.Fatalf("the search ended: %s", cString(c.status[:]))
		case <-time.After(5 * time.Millisecond):
		}
	}
}

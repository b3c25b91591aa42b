//go:build integration && (linux || windows)

package plugintest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ebitengine/purego"
)

// built is the folder that holds kelso, the library and kelso-bridge. The tests write in scratch.
var built, scratch string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) (err error) {
	if scratch, err = os.MkdirTemp("", "plugintest"); err != nil {
		return err
	}
	defer os.RemoveAll(scratch) // Windows keeps the libraries, which are still loaded
	if built, err = build(); err != nil {
		return err
	}
	// The library reads C's environment, which os.Setenv reaches through purego.
	for _, name := range []string{"XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "AppData", "LocalAppData"} {
		if err := os.Setenv(name, filepath.Join(scratch, name)); err != nil {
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
	checkerBoard, err := os.MkdirTemp(scratch, "")
	// Settings go by the library's name, so each test has its own.
	l := &library{t: t, path: filepath.Join(checkerBoard, "engines", strings.ReplaceAll(t.Name(), "/", " ")+" é"+libraryEnding)}
	if err == nil {
		err = os.Mkdir(filepath.Dir(l.path), 0o755)
	}
	if err == nil {
		err = copyFile(filepath.Join(built, "kelso"+libraryEnding), l.path)
	}
	if err == nil {
		l.handle, err = openLibrary(l.path)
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
	if err := installFile(filepath.Join(built, program), filepath.Join(filepath.Dir(l.path), program)); err != nil {
		l.t.Fatal(err)
	}
	return l
}

func copyFile(source, target string) error {
	contents, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	return os.WriteFile(target, contents, 0o755)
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

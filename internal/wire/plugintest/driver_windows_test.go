//go:build integration

package plugintest

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// withMockDriver puts testdata/mock_driver.c where CheckerBoard keeps its driver,
// and names a folder of tables in the dialog.
func withMockDriver(t *testing.T, fault string) (l *library, tables string) {
	l = load(t).installProgram()
	checkerBoard := filepath.Dir(filepath.Dir(l.path))
	tables = filepath.Join(checkerBoard, fault)
	if err := errors.Join(copyFile(os.Getenv("KELSO_MOCK_DRIVER"), filepath.Join(checkerBoard, "egdb64.dll")),
		os.Mkdir(tables, 0o755), os.WriteFile(filepath.Join(tables, "db6.idx"), nil, 0o644)); err != nil {
		t.Fatalf("KELSO_MOCK_DRIVER must name the mock: %v", err)
	}
	l.expect("set book 0", "book set to 0")
	l.expect("set dbpath "+tables, "dbpath set to "+tables)
	return l, tables
}

// askForAMove returns the status line, and whether there was a move.
func (l *library) askForAMove(seconds float64) (status string, moved bool) {
	c := l.start(startBoard(), seconds)
	<-c.result
	return cString(c.status[:]), c.board != startBoard()
}

func TestADriverThatCrashesIsSetAside(t *testing.T) {
	for _, fault := range []string{"crash-in-open", "crash-in-lookup", "exit"} {
		t.Run(fault, func(t *testing.T) {
			l, tables := withMockDriver(t, fault)
			// The crash costs this move, unless the library's second attempt saves it.
			first, _ := l.askForAMove(5)
			second, moved := l.askForAMove(0.1)
			if !moved || !strings.Contains(first+second, "perhaps in egdb64.dll") {
				t.Errorf("got %q, and then %q", first, second)
			}
			if status, moved := l.askForAMove(0.1); !moved || strings.Contains(status, "warning") {
				t.Errorf("the third move gave %q", status)
			}
			l.expect("get dbpath", tables)
		})
	}
}

func TestTheEnginePlaysOnWithoutAFaultyDriver(t *testing.T) {
	for fault, warning := range map[string]string{
		"all-drawn": "Kelso's own tables make it", "bad-disk": "read failed", "italian": "Italian draughts", "hang": "still being opened",
	} {
		t.Run(fault, func(t *testing.T) {
			l, _ := withMockDriver(t, fault)
			if status, moved := l.askForAMove(2); !moved || !strings.Contains(status, warning) {
				t.Errorf("got %q", status)
			}
		})
	}
}

func TestTheCheckButtonNamesTheDriversTables(t *testing.T) {
	l, tables := withMockDriver(t, "hang")
	if reply, _ := l.command("set check_wld_dir " + tables); !strings.Contains(reply, "8 pieces (Cake's, at most 4 a side)") {
		t.Errorf("got %q", reply)
	}
}

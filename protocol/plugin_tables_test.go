package protocol_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/kelso-checkers/kelso/endgame"
)

func addKingsrowsTables(t *testing.T, folder string) {
	if err := os.WriteFile(filepath.Join(folder, "db6.idx1"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestPluginAvoidsTheDriverAfterACrash(t *testing.T) {
	folder, settings := t.TempDir(), filepath.Join(t.TempDir(), "kelso.settings")
	synctest.Test(t, func(t *testing.T) {
		c := connectPlugin(t, settings)
		inUse := func(want string) {
			t.Helper()
			if got, _ := c.engine.Option("EndgamePath"); got != want {
				t.Errorf("the engine has %s, want %s", got, want)
			}
		}
		c.play("> enginecommand set dbpath " + folder + "\n< +dbpath set to ...\n> restarted\n< +")
		inUse(folder)

		addKingsrowsTables(t, folder)
		c.play("> restarted\n< +\n> enginecommand set hashsize 4\n< +hashsize set to 4\n> enginecommand get dbpath\n< +" + folder)
		inUse(endgame.DefaultDir())
		c.playAtOnce(getMove("B:WK32:BK1", 1, 0, 0), "...", "=... warning: ... egdb64.dll, so it does without "+folder+"...")
		if saved, err := os.ReadFile(settings); !strings.Contains(string(saved), folder) {
			t.Errorf("saved %q, %v", saved, err)
		}

		c.play("> enginecommand set dbpath testdata\n< +dbpath set to testdata")
		inUse("testdata")
	})
}

func TestOnlyWindowsTakesKingsrowsTables(t *testing.T) {
	folder := t.TempDir()
	addKingsrowsTables(t, folder)
	for _, command := range []string{"set dbpath ", "set check_wld_dir ", "setoption name EndgamePath value "} {
		if reply := converse(t, command+folder); strings.Contains(reply, "only on Windows") == (runtime.GOOS == "windows") {
			t.Errorf("%s: got %q", command, reply)
		}
	}
}

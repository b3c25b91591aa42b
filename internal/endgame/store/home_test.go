package store_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tabletest"
)

func TestTheFullestUsualPlaceIsRead(t *testing.T) {
	tabletest.NewUser(t)
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		t.Fatal(err)
	}
	home, old, beside := store.DefaultDir(), store.CacheDir(), filepath.Join(filepath.Dir(program), "endgame")
	if err := os.Mkdir(beside, 0o755); err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(beside)
	for _, step := range []struct {
		dir    string
		pieces int
		want   string
	}{{beside, 5, home}, {old, 6, old}, {home, 6, home}, {beside, 7, beside}, {home, 7, home}} {
		tabletest.Pretend(t, step.dir, index.NewScope(step.pieces, true))
		if got := store.Find(home); got != step.want || store.Find(old) != got {
			t.Errorf("with %d pieces in %s, %s is read", step.pieces, step.dir, got)
		}
	}
	for _, named := range []string{"", t.TempDir()} {
		if got := store.Find(named); got != named {
			t.Errorf("%q is read for %q", got, named)
		}
	}
}

func TestAFolderThatLostAFileIsNotPassedOver(t *testing.T) {
	empty, stick := t.TempDir(), t.TempDir()
	tabletest.Pretend(t, stick, index.NewScope(6, true))
	if err := os.Remove(filepath.Join(stick, "3k0m-3k0m.wld")); err != nil {
		t.Fatal(err)
	}
	if got := store.Fullest(empty, stick); got != stick {
		t.Errorf("%s is read", got)
	}
}

func TestTheHomeIsNoCache(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", "")
	t.Setenv("HOME", "/user")
	if home := store.DefaultDir(); home == "" || strings.Contains(strings.ToLower(home), "cache") {
		t.Errorf("the home is %q", home)
	}
}

//go:build !windows

package build

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tabletest"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// halfBuilt leaves a stopped build in the cache folder.
func halfBuilt(t *testing.T) (old, home string, files map[string]string) {
	tabletest.NewUser(t)
	old, home = store.CacheDir(), store.DefaultDir()
	must(0, os.MkdirAll(old, 0o755))
	for _, name := range []string{"1k0m-1k0m.wld", "1k0m-1k0m.dist", "0k1m-0k1m.wld"} {
		must(0, os.WriteFile(filepath.Join(old, name), []byte(plain()[name]), 0o644))
	}
	must(0, os.WriteFile(filepath.Join(old, "1k1m-1k1m.wld"+draftSuffix), []byte(plain()["1k1m-1k1m.wld"][:200]), 0o644))
	return old, home, contents(old)
}

func TestMoveKeepsBothNamesWorking(t *testing.T) {
	old, home, want := halfBuilt(t)
	must(0, os.WriteFile(filepath.Join(old, ".shard-1-of-2.lock"), nil, 0o644)) // of one that was killed
	MoveHome()
	if !maps.Equal(contents(old), want) || isApart(old, home) {
		t.Error("the old name does not lead to the tables' home")
	}
	must(0, os.RemoveAll(filepath.Dir(old)))
	if !maps.Equal(contents(home), want) {
		t.Error("tables were purged with the cache")
	}
}

func TestStoppedCopyLosesNothingAndGoesOn(t *testing.T) {
	old, home, want := halfBuilt(t)
	ctx, stop := context.WithCancel(t.Context())
	err := move(old, home, func(from, to string) error { defer stop(); return copyFile(ctx, from, to) })
	if !errors.Is(err, context.Canceled) || !maps.Equal(contents(old), want) || presentHome() != old {
		t.Fatalf("after %v the old folder is not whole and in use", err)
	}
	must(0, move(old, home, func(from, to string) error { return copyFile(t.Context(), from, to) }))
	if !maps.Equal(contents(home), want) || presentHome() != home {
		t.Error("the home is not whole and in use")
	}
}

func TestBuildTakesOldWorkHome(t *testing.T) {
	_, home, want := halfBuilt(t)
	must(0, Job{Where: folder(home), Scope: index.NewScope(2, false), Threads: 1}.Run(t.Context(), io.Discard, io.Discard))
	if got, draft := contents(home), "1k1m-1k1m.wld"+draftSuffix; got[draft] != want[draft] || got["1k0m-0k1m.wld"] == "" {
		t.Error("the home lacks the old draft or the new tables")
	}
}

func TestWhatStopsAMove(t *testing.T) {
	for want, obstruct := range map[string]func(old, home string, files *guard.Guard){
		"in use":           func(old, _ string, files *guard.Guard) { must(files.ClaimFolder(old, tablePattern)) },
		".shard-1":         func(old, _ string, files *guard.Guard) { must(files.Claim(filepath.Join(old, ".shard-1-of-2"))) },
		"not a plain file": func(old, _ string, _ *guard.Guard) { must(0, os.Mkdir(filepath.Join(old, "mine"), 0o755)) },
		"differs": func(_, home string, _ *guard.Guard) {
			must(0, os.MkdirAll(home, 0o755))
			must(0, os.WriteFile(filepath.Join(home, "1k0m-1k0m.wld"), []byte("cut short"), 0o644))
		},
	} {
		old, home, whole := halfBuilt(t)
		var files guard.Guard
		obstruct(old, home, &files)
		if err := move(old, home, os.Link); err == nil || !strings.Contains(err.Error(), want) || !maps.Equal(contents(old), whole) {
			t.Errorf("got %v, want %q and the old folder whole", err, want)
		}
		files.Close()
	}
}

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

const draft = "1k1m-1k1m.wld" + draftSuffix

// halfBuilt leaves a stopped build in the cache folder.
func halfBuilt(t *testing.T) (old, home string, files map[string]string) {
	tabletest.NewUser(t)
	old, home = store.CacheDir(), store.DefaultDir()
	must(0, os.MkdirAll(old, 0o755))
	for _, name := range []string{"1k0m-1k0m.wld", "1k0m-1k0m.dist", "0k1m-0k1m.wld"} {
		must(0, os.WriteFile(filepath.Join(old, name), []byte(plain()[name]), 0o644))
	}
	must(0, os.WriteFile(filepath.Join(old, draft), []byte(plain()["1k1m-1k1m.wld"][:200]), 0o644))
	return old, home, contents(old)
}

func TestMoveKeepsBothNamesWorking(t *testing.T) {
	old, home, want := halfBuilt(t)
	must(0, os.WriteFile(filepath.Join(old, ".shard-1-of-2.lock"), nil, 0o644)) // of one that was killed
	MoveHome()
	if !maps.Equal(contents(old), want) || isLeftBehind(old, home) {
		t.Error("the old name does not lead to the tables' home")
	}
	must(0, os.RemoveAll(filepath.Dir(old)))
	if !maps.Equal(contents(home), want) {
		t.Error("tables were purged with the cache")
	}
}

func TestMoveKeepsTheUsersOwnFiles(t *testing.T) {
	old, home, want := halfBuilt(t)
	texts := map[string]string{filepath.Join(old, ".mine", "list"): "sums", filepath.Join(old, "notes"): "old", filepath.Join(home, "notes"): "new"}
	for path, text := range texts {
		must(0, os.MkdirAll(filepath.Dir(path), 0o755))
		must(0, os.WriteFile(path, []byte(text), 0o644))
	}
	MoveHome()
	texts[filepath.Join(home, ".mine", "list")] = "sums"
	delete(texts, filepath.Join(old, ".mine", "list"))
	for path, text := range texts {
		if got, err := os.ReadFile(path); string(got) != text {
			t.Errorf("%s has %q, %v", path, got, err)
		}
	}
	if !maps.Equal(contents(home), want) || presentHome() != home {
		t.Error("the home is not whole and in use")
	}
}

func TestTablesOnAChosenDiskStayThereAndOutliveTheCache(t *testing.T) {
	for _, up := range []string{".", ".."} {
		old, home, want := halfBuilt(t)
		link, disk := filepath.Join(old, up), t.TempDir()
		must(0, os.Rename(link, filepath.Join(disk, "tables")))
		must(0, os.Symlink(filepath.Join(disk, "tables"), link))
		MoveHome()
		must(0, os.RemoveAll(filepath.Dir(old)))
		if !maps.Equal(contents(home), want) || !strings.HasPrefix(must(filepath.EvalSymlinks(home)), must(filepath.EvalSymlinks(disk))) {
			t.Errorf("with a link at %s, the home does not lead to the tables on their disk", link)
		}
	}
}

func TestStoppedCopyLosesNothingAndGoesOn(t *testing.T) {
	old, home, want := halfBuilt(t)
	ctx, stop := context.WithCancel(t.Context())
	err := move(old, home, func(from, to string) error { defer stop(); return copyFile(ctx, from, to) })
	if !errors.Is(err, context.Canceled) || !maps.Equal(contents(old), want) || presentHome() != old {
		t.Fatalf("after %v the old folder is not whole and in use", err)
	}
	// An earlier release has since gone on with a draft that the home has too.
	must(0, os.WriteFile(filepath.Join(home, draft), []byte(want[draft][:100]), 0o644))
	must(0, move(old, home, func(from, to string) error { return copyFile(t.Context(), from, to) }))
	if !maps.Equal(contents(home), want) || presentHome() != home {
		t.Error("the home is not whole and in use")
	}
}

func TestBuildTakesOldWorkHome(t *testing.T) {
	_, home, want := halfBuilt(t)
	must(0, Job{Where: folder(home), Scope: index.NewScope(2, false), Threads: 1}.Run(t.Context(), io.Discard, io.Discard))
	if got := contents(home); got[draft] != want[draft] || got["1k0m-0k1m.wld"] == "" {
		t.Error("the home lacks the old draft or the new tables")
	}
}

func TestWhatStopsAMove(t *testing.T) {
	for want, obstruct := range map[string]func(old, home string, files *guard.Guard){
		"in use":   func(old, _ string, files *guard.Guard) { must(files.ClaimFolder(old, tablePattern)) },
		".shard-1": func(old, _ string, files *guard.Guard) { must(files.Claim(filepath.Join(old, ".shard-1-of-2"))) },
		"not a plain file": func(old, _ string, _ *guard.Guard) {
			must(0, os.Symlink("1k0m-1k0m.wld", filepath.Join(old, "2k0m-1k0m.wld")))
		},
		"differs": func(_, home string, _ *guard.Guard) {
			must(0, os.MkdirAll(home, 0o755))
			must(0, os.WriteFile(filepath.Join(home, "1k0m-1k0m.wld"), []byte("cut short"), 0o644))
		},
	} {
		old, home, _ := halfBuilt(t)
		var files guard.Guard
		obstruct(old, home, &files)
		whole, before := contents(old), contents(home)
		if err := move(old, home, os.Link); err == nil || !strings.Contains(err.Error(), want) || !maps.Equal(contents(old), whole) {
			t.Errorf("got %v, want %q and the old folder whole", err, want)
		}
		if !maps.Equal(contents(home), before) {
			t.Errorf("%s: copies are left in the home", want)
		}
		files.Close()
	}
}

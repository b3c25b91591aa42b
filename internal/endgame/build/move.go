package build

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// MoveHome moves the tables that an earlier release left in the cache folder,
// if that takes no copying. Otherwise they are read where they are, until a build moves them.
func MoveHome() {
	_ = move(store.CacheDir(), store.DefaultDir(), os.Link)
}

// moveOrCopyHome is [MoveHome] across file systems too.
func moveOrCopyHome(ctx context.Context, log io.Writer) {
	old, home := store.CacheDir(), store.DefaultDir()
	err := move(old, home, func(from, to string) error {
		if os.Link(from, to) == nil {
			return nil
		}
		return copyFile(ctx, from, to)
	})
	if err != nil && ctx.Err() == nil {
		fmt.Fprintf(log, "warning: the tables in %s could not be moved to %s: %v\n", old, home, err)
	}
}

// presentHome returns the folder for a build that names none. That is the
// cache folder while it has tables that have not been moved.
func presentHome() string {
	old, home := store.CacheDir(), store.DefaultDir()
	if isLeftBehind(old, home) {
		return store.Fullest(old, home)
	}
	return home
}

// move has bring make each table and draft of one folder in another. The first
// stays whole until the second is, so a move may be stopped at any point.
func move(old, home string, bring func(from, to string) error) error {
	if !isLeftBehind(old, home) {
		return nil
	}
	if isLink(old) || isLink(filepath.Dir(old)) {
		return linkHome(old, home)
	}
	var files guard.Guard
	defer files.Close()
	// Another command may have made the move before this one had the lock.
	if _, err := files.ClaimFolder(home, tablePattern); err != nil || !isLeftBehind(old, home) {
		return err
	}
	if _, err := files.ClaimFolder(old, tablePattern); err != nil {
		return err
	}
	shardLocks := namesIn(old, ".shard-*.lock")
	for _, name := range shardLocks {
		if _, err := files.Claim(filepath.Join(old, strings.TrimSuffix(name, ".lock"))); err != nil {
			return err
		}
	}
	tables := namesIn(old, tablePattern)
	if err := bringAll(old, home, tables, bring); err != nil {
		return err
	}
	if err := removeFrom(old, slices.Concat(tables, shardLocks, namesIn(old, ".lock*"))); err != nil {
		return err
	}
	replaceByLink(old, home)
	return nil
}

// isLeftBehind reports whether the old folder has tables or drafts, and is not the home under another name.
func isLeftBehind(old, home string) bool {
	one, err := os.Stat(old)
	other, _ := os.Stat(home)
	return err == nil && home != "" && !os.SameFile(one, other) && len(namesIn(old, tablePattern)) > 0
}

func namesIn(dir, pattern string) []string {
	names, _ := fs.Glob(os.DirFS(dir), pattern) // only a bad pattern fails
	return names
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// linkHome leaves the tables on the disk that the user has chosen, where a purge of the old link cannot lose them.
func linkHome(old, home string) error {
	chosen, err := filepath.EvalSymlinks(old)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(home), 0o777); err != nil {
		return err
	}
	return os.Symlink(chosen, home)
}

// bringAll takes its copies back if it fails, as they may have filled the disk. One that is only stopped keeps them.
func bringAll(old, home string, names []string, bring func(from, to string) error) error {
	var brought []string
	for _, name := range names {
		from, to := filepath.Join(old, name), filepath.Join(home, name)
		wanted, err := makeWay(from, to)
		if wanted && err == nil {
			if err = bring(from, to); err == nil {
				brought = append(brought, name)
			}
		}
		if errors.Is(err, context.Canceled) {
			return err
		} else if err != nil {
			return errors.Join(err, removeFrom(home, brought))
		}
	}
	return nil
}

// makeWay reports whether the home needs a file. Of two drafts, the longer is kept.
func makeWay(from, to string) (wanted bool, err error) {
	here, err := os.Lstat(from)
	if err != nil {
		return false, err
	}
	switch there, err := os.Stat(to); {
	case !here.Mode().IsRegular():
		return false, fmt.Errorf("%s is not a plain file", from)
	case err != nil:
		return true, nil //nolint:nilerr // the home lacks it
	case here.Size() != there.Size() && !strings.HasSuffix(from, draftSuffix):
		return false, fmt.Errorf("%s is there already, and differs", to)
	case here.Size() > there.Size():
		return true, os.Remove(to)
	}
	return false, nil
}

func removeFrom(dir string, names []string) (err error) {
	for _, name := range names {
		err = errors.Join(err, os.Remove(filepath.Join(dir, name)))
	}
	return err
}

// replaceByLink serves earlier releases, and scripts that name the old folder. Kelso
// itself needs no link, so a file of the user's that cannot follow keeps the folder.
func replaceByLink(old, home string) {
	for _, name := range namesIn(old, "*") {
		if to := filepath.Join(home, name); !exists(to) {
			_ = os.Rename(filepath.Join(old, name), to)
		}
	}
	if os.Remove(old) == nil {
		_ = os.Symlink(home, old)
	}
}

func copyFile(ctx context.Context, from, to string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	return guard.Write(to, func(w io.Writer) error {
		_, err := io.Copy(w, source)
		return err
	})
}

package build

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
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
	if err != nil {
		fmt.Fprintf(log, "warning: the tables in %s could not be moved to %s: %v\n", old, home, err)
	}
}

// presentHome returns the folder for a build that names none. That is the
// cache folder while it has tables that have not been moved.
func presentHome() string {
	old, home := store.CacheDir(), store.DefaultDir()
	if isApart(old, home) {
		return store.Fullest(old, home)
	}
	return home
}

// move has bring make each file of one folder, drafts included, in another. The
// first stays whole until the second is, so a move may be stopped at any point.
// A link then takes its place, for earlier releases and for settings that name it.
func move(old, home string, bring func(from, to string) error) error {
	if !isMovable(old, home) {
		return nil
	}
	var files guard.Guard
	defer files.Close()
	// Another command may have made the move before this one had the lock.
	if _, err := files.ClaimFolder(home, tablePattern); err != nil || !isMovable(old, home) {
		return err
	}
	if _, err := files.ClaimFolder(old, tablePattern); err != nil {
		return err
	}
	entries, err := os.ReadDir(old)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		from, to := filepath.Join(old, entry.Name()), filepath.Join(home, entry.Name())
		switch {
		case strings.HasPrefix(entry.Name(), ".shard-"): // the lock of a shard, which may be dead
			if _, err := files.Claim(strings.TrimSuffix(from, ".lock")); err != nil {
				return err
			}
		case strings.HasPrefix(entry.Name(), "."):
		case !entry.Type().IsRegular():
			return fmt.Errorf("%s is not a plain file", from)
		default:
			if err := bringOnce(from, to, bring); err != nil {
				return err
			}
		}
	}
	if err := os.RemoveAll(old); err != nil {
		return err
	}
	_ = os.Symlink(home, old) // Kelso itself needs none
	return nil
}

// isApart reports whether the old folder exists, and is not the home under another name.
func isApart(old, home string) bool {
	one, err := os.Stat(old)
	other, _ := os.Stat(home)
	return err == nil && home != "" && !os.SameFile(one, other)
}

// isMovable is false for a link, with which the user has chosen another disk.
func isMovable(old, home string) bool {
	info, err := os.Lstat(old)
	return err == nil && info.IsDir() && isApart(old, home)
}

func bringOnce(from, to string, bring func(from, to string) error) error {
	there, err := os.Stat(to)
	if err != nil {
		return bring(from, to)
	}
	here, err := os.Stat(from)
	if err == nil && here.Size() != there.Size() {
		err = fmt.Errorf("%s is there already, and differs", to)
	}
	return err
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

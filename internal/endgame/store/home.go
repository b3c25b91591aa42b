package store

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

// DefaultDir returns the tables' home, a folder that the system never purges, or "" if the user has none.
func DefaultDir() string {
	if runtime.GOOS == "windows" {
		return CacheDir() // %LocalAppData% lasts, and does not roam
	}
	if runtime.GOOS == "darwin" {
		return within(os.UserConfigDir())
	}
	if data := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(data) {
		return within(data, nil)
	}
	home, err := os.UserHomeDir()
	return within(filepath.Join(home, ".local", "share"), err)
}

// CacheDir returns the folder in which Kelso 0.1 and 0.2 built tables, or "".
func CacheDir() string { return within(os.UserCacheDir()) }

func within(folder string, err error) string {
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "kelso", "endgame")
}

// besideProgram returns the folder that travels with the program, as on a stick, or "".
func besideProgram() string {
	program, err := os.Executable()
	if err == nil {
		program, err = filepath.EvalSymlinks(program)
	}
	if err != nil {
		return ""
	}
	return filepath.Join(filepath.Dir(program), "endgame")
}

// IsDefault reports whether a folder stands for all the usual places, and so
// need not exist. The cache folder does, because GUIs store an option's default.
func IsDefault(dir string) bool { return dir == DefaultDir() || dir != "" && dir == CacheDir() }

// Find returns the folder to read when dir is asked for. That is dir itself, or
// for the default the usual place that has the most tables.
func Find(dir string) string {
	if dir == "" || !IsDefault(dir) {
		return dir
	}
	return Fullest(DefaultDir(), CacheDir(), besideProgram())
}

// Fullest returns the folder with the largest complete tables. Of equals it is one that has
// some larger tables, so that the loss of a file is warned of, and otherwise the first.
func Fullest(dirs ...string) string {
	return slices.MaxFunc(dirs, func(one, other string) int {
		a, _ := Location{Dir: one}.Scan(MaxPieces) // a folder that cannot be read has none
		b, _ := Location{Dir: other}.Scan(MaxPieces)
		return cmp.Or(a.Complete.Pieces-b.Complete.Pieces, a.Complete.Whole-b.Complete.Whole, a.Begun.Pieces-b.Begun.Pieces)
	})
}

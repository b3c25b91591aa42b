package driver

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const libraryName = "egdb64.dll"

var errNeedsWindows = errors.New("it holds tables of Kingsrow, Cake or Chinook, whose driver, " + libraryName + ", runs only on Windows")

// Files says where another program's tables are, and the library that reads them.
type Files struct {
	Dir     string
	Library string // empty to look for it
}

// Contents says whose tables a folder has, by the names of its files. It may have both.
type Contents struct{ Kelsos, Others bool }

// Survey lists a folder. One that cannot be read has nothing.
func Survey(dir string) (c Contents) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		ending := filepath.Ext(name)
		c.Kelsos = c.Kelsos || ending == ".wld"
		c.Others = c.Others || strings.HasPrefix(name, "db") && (strings.HasPrefix(ending, ".idx") || ending == ".base2")
	}
	return c
}

// IsNeeded reports whether a folder is to be read through the library.
func IsNeeded(dir string) bool {
	c := Survey(dir)
	return c.Others && (runtime.GOOS == "windows" || !c.Kelsos)
}

// Refusal returns an error if a folder needs the library, and this system cannot load it.
func Refusal(dir string) error {
	if runtime.GOOS == "windows" || !IsNeeded(dir) {
		return nil
	}
	return fmt.Errorf("endgame folder %s is refused: %w", dir, errNeedsWindows)
}

package guard

import (
	"io"
	"os"
	"path/filepath"
)

// Folder is a folder of outputs that a command has claimed.
type Folder struct{ place }

// ClaimFolder makes a folder if need be, locks it until [Guard.Close], and
// clears away the half-written files of a command that was killed. Those are
// known by the names that they were to have, which match the given pattern.
func (g *Guard) ClaimFolder(name, pattern string) (*Folder, error) {
	folder := &Folder{locate(name)}
	folder.private = g.Private
	if err := os.MkdirAll(name, 0o777); err != nil {
		return nil, folder.failure(err)
	}
	if err := g.lockOrMark(name, filepath.Join(name, ".lock"), exclusive, keepAfter); err != nil {
		return nil, folder.failure(err)
	}
	entries, _ := os.ReadDir(name) // leftovers only waste space
	for _, entry := range entries {
		if leftover, _ := filepath.Match("."+pattern+".*.tmp", entry.Name()); leftover {
			_ = os.Remove(filepath.Join(name, entry.Name()))
		}
	}
	return folder, nil
}

// Replace is [File.Replace] for a file in the folder. It is safe for concurrent use.
func (f *Folder) Replace(name string, fill func(io.Writer) error) error {
	file := locate(filepath.Join(f.name, name))
	file.private = f.private
	return file.replace(fill)
}

package client

import (
	"path/filepath"
	"slices"
)

// Files returns all that may name a file which the engine reads: its program,
// its arguments and the values of its options.
func (p Program) Files() []string {
	files := slices.Clone(p.command)
	for _, option := range p.Options {
		files = append(files, option.Value)
	}
	for i, name := range files {
		if !filepath.IsAbs(name) {
			files[i] = filepath.Join(p.Dir, name)
		}
	}
	return files
}

package client

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Doubts lists the signs that the file which was found is not the one that was meant.
func (p Program) Doubts() (doubts []string) {
	if other := p.fileInDir(); other != "" && !sameFile(other, p.file) {
		doubts = append(doubts, fmt.Sprintf("%s is %s, not %s: paths are relative to the current directory, not to dir=", p.Name, p.file, other))
	}
	if p.looksCutAtASpace() {
		doubts = append(doubts, fmt.Sprintf("there is no program %q, so %s is %s with the arguments %q; if that is meant, give them as arg=",
			p.Command, p.Name, p.file, p.command[1:len(p.command)-len(p.Args)]))
	}
	return doubts
}

// fileInDir returns the file that the engine's path would name if it were relative to Dir, if any.
func (s Spec) fileInDir() string {
	words, _ := split(s.Command, ' ')
	for _, name := range append([]string{s.Library, s.Command}, words[:min(len(words), 1)]...) {
		if s.Dir == "" || name == "" || filepath.IsAbs(name) {
			continue
		}
		path := filepath.Join(s.Dir, name)
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path
		}
	}
	return ""
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

// looksCutAtASpace reports whether a command that was taken for a program and its
// arguments may be one mistyped path.
func (p Program) looksCutAtASpace() bool {
	arguments := p.command[1 : len(p.command)-len(p.Args)]
	if p.Command == "" || len(arguments) == 0 || strings.Contains(p.Command, `"`) || strings.HasPrefix(arguments[0], "-") {
		return false
	}
	// A neighbour's name begins as the whole would.
	neighbours, _ := os.ReadDir(filepath.Dir(p.file))
	if slices.ContainsFunc(neighbours, func(e os.DirEntry) bool { return strings.HasPrefix(e.Name(), filepath.Base(p.file)+" ") }) {
		return true
	}
	// Or the argument would be a path through a folder that is not there.
	folder := filepath.Dir(arguments[0])
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(cmp.Or(p.Dir, "."), folder)
	}
	_, err := os.Stat(folder)
	return err != nil && !strings.ContainsAny(arguments[0], "=:")
}

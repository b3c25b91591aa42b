package store

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"unicode"

	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// MaxPieces is the most pieces that are built or looked for.
const MaxPieces = 8

// Location says where tables are kept.
type Location struct {
	Dir        string // empty for none
	NoEmbedded bool   // even the smallest tables are in Dir
}

// BuildCommand returns the command line that completes the tables of a scope here.
func (l Location) BuildCommand(scope index.Scope) string {
	command := fmt.Sprintf("kelso endgame build --pieces %d", scope.Pieces)
	if scope.Balanced() {
		command += " --balanced"
	}
	if l.NoEmbedded {
		command += " --no-embedded"
	}
	if l.Dir == DefaultDir() {
		return command
	}
	return command + " --dir " + shellWord(l.Dir)
}

// shellWord quotes a path, if need be, for the system's shell.
func shellWord(path string) string {
	isSpecial := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != os.PathSeparator && !strings.ContainsRune("/:._-", r)
	}
	switch {
	case !strings.ContainsFunc(path, isSpecial):
		return path
	case runtime.GOOS == "windows":
		return `"` + strings.TrimSuffix(path, `\`) + `"` // a last backslash would escape the quote
	}
	return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
}

// FirstOnDisk returns the fewest pieces whose tables are in Dir.
func (l Location) FirstOnDisk() int {
	if l.NoEmbedded {
		return 2
	}
	return embedded.Pieces + 1
}

// Folder returns the folder for the tables of so many pieces.
func (l Location) Folder(pieces int) tablefile.Folder {
	if pieces < l.FirstOnDisk() {
		return embedded.Folder()
	}
	return tablefile.Folder{Files: os.DirFS(l.Dir), Name: l.Dir}
}

// Open opens a table.
func (l Location) Open(id tablefile.ID) (*tablefile.File, error) {
	return l.Folder(id.Split.Pieces()).Open(id)
}

// Faults returns an error for each of a split's tables that is missing or damaged.
func (l Location) Faults(split index.Split) (faults []error) {
	folder := l.Folder(split.Pieces())
	for _, id := range folder.TablesOf(split) {
		if err := folder.Check(id); err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}

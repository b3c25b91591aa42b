package store

import (
	"fmt"
	"os"
	"strings"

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
	switch {
	case l.Dir == DefaultDir():
		return command
	case strings.Contains(l.Dir, " "):
		return command + ` --dir "` + l.Dir + `"`
	}
	return command + " --dir " + l.Dir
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

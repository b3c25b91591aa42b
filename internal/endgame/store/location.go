package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// MaxPieces is the most pieces that are built or looked for. The format has no
// such limit, but a build keeps whole tables in memory.
const MaxPieces = 8

// ErrIncomplete means that a folder has only some of the tables of one size.
var ErrIncomplete = errors.New("is incomplete")

// Location says where tables are kept.
type Location struct {
	Dir        string // empty for none
	NoEmbedded bool   // even the smallest tables are in Dir
}

// DefaultDir returns Kelso's place in the user's cache folder, or "" if there is none.
func DefaultDir() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, "kelso", "endgame")
}

// BuildCommand returns the command line that completes the tables of so many pieces here.
func (l Location) BuildCommand(pieces int) string {
	command := fmt.Sprintf("kelso endgame build --pieces %d", pieces)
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

// Survey returns the most pieces, up to limit, for which every table is
// present. If larger ones are there in part, the error names what they lack.
func (l Location) Survey(limit int) (int, error) {
	complete := min(limit, l.FirstOnDisk()-1)
	if l.Dir == "" || complete == limit {
		return complete, nil
	}
	entries, err := os.ReadDir(l.Dir)
	if err != nil {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err
		}
		return complete, fmt.Errorf("endgame folder %s: %w", l.Dir, err)
	}
	present := make(map[string]bool)
	for _, entry := range entries {
		present[entry.Name()] = true
	}
	for ; complete < limit; complete++ {
		var missing []string
		ids := tablefile.TablesOf(index.Splits(complete + 1)...)
		for _, id := range ids {
			if !present[id.FileName()] {
				missing = append(missing, id.FileName())
			}
		}
		switch len(missing) {
		case 0:
		case len(ids):
			return complete, nil
		case 1:
			return complete, fmt.Errorf("endgame folder %s %w: it lacks %s", l.Dir, ErrIncomplete, missing[0])
		default:
			return complete, fmt.Errorf("endgame folder %s %w: it lacks %s and %d more", l.Dir, ErrIncomplete, missing[0], len(missing)-1)
		}
	}
	return complete, nil
}

package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// Inventory is what a folder has, by the names of its files.
type Inventory struct {
	// Complete is the largest scope that has all its tables.
	Complete index.Scope
	// Begun is that scope with the next tables too, if only some of them are there.
	Begun index.Scope
	// Lack names what Begun lacks. It is nil if nothing.
	Lack error
}

// Scan looks for the tables of up to so many pieces. It fails if the folder
// cannot be read, and then gives the embedded tables.
func (l Location) Scan(limit int) (Inventory, error) {
	embedded := index.NewScope(min(limit, l.FirstOnDisk()-1), false)
	found := Inventory{Complete: embedded, Begun: embedded}
	if l.Dir == "" || embedded.Pieces == limit {
		return found, nil
	}
	present, err := l.names()
	if err != nil {
		return found, err
	}
	for pieces := embedded.Pieces + 1; pieces == found.Complete.Pieces+1 && pieces <= limit; pieces++ {
		balanced := index.Scope{Pieces: pieces, Whole: found.Complete.Whole}
		if pieces > index.WholePieces && !l.widen(&found, balanced, present) {
			break
		}
		if found.Complete.Whole == pieces-1 {
			l.widen(&found, index.NewScope(pieces, false), present)
		}
	}
	return found, nil
}

func (l Location) names() (map[string]bool, error) {
	entries, err := os.ReadDir(l.Dir)
	if err != nil {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err
		}
		return nil, fmt.Errorf("endgame folder %s: %w", l.Dir, err)
	}
	present := make(map[string]bool)
	for _, entry := range entries {
		present[entry.Name()] = true
	}
	return present, nil
}

// widen makes a slightly larger scope the complete one, and reports whether its tables are there.
func (l Location) widen(found *Inventory, wider index.Scope, present map[string]bool) bool {
	ids := tablefile.TablesOf(slices.DeleteFunc(wider.Splits(wider.Pieces), found.Complete.Has)...)
	missing := slices.DeleteFunc(slices.Clone(ids), func(id tablefile.ID) bool {
		return present[id.FileName()] || !slices.Contains(l.Folder(wider.Pieces).TablesOf(id.Split), id)
	})
	if len(missing) < len(ids) {
		found.Begun = index.Scope{Pieces: wider.Pieces, Whole: max(wider.Whole, found.Begun.Whole)}
	}
	switch {
	case len(missing) == 0:
		found.Complete = wider
		return true
	case len(missing) == len(ids) || found.Lack != nil:
	case len(missing) == 1:
		found.Lack = fmt.Errorf("endgame folder %s is incomplete: it lacks %s", l.Dir, missing[0].FileName())
	default:
		found.Lack = fmt.Errorf("endgame folder %s is incomplete: it lacks %s and %d more", l.Dir, missing[0].FileName(), len(missing)-1)
	}
	return false
}

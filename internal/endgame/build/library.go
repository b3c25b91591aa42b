package build

import (
	"sync"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// library is the tables of values that a build reads: finished ones, and its drafts.
type library struct {
	where store.Location
	mutex sync.Mutex
	files map[tablefile.ID]*tablefile.File
}

func newLibrary(where store.Location) *library {
	return &library{where: where, files: make(map[tablefile.ID]*tablefile.File)}
}

func (l *library) tile(t index.Tile) (tablefile.PatchReader, error) {
	file, err := l.open(tablefile.ID{Kind: tablefile.Values, Split: t.Split()})
	if err != nil {
		return nil, err
	}
	return file.Tile(t)
}

func (l *library) open(id tablefile.ID) (file *tablefile.File, err error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if file = l.files[id]; file == nil {
		if file, err = l.where.Open(id); err == nil {
			l.files[id] = file
		}
	}
	return file, err
}

// The rest is for times when no tile is being solved.

func (l *library) add(file *tablefile.File) { l.files[file.ID] = file }

func (l *library) remove(file *tablefile.File) {
	delete(l.files, file.ID)
	file.Close()
}

func (l *library) close() {
	for _, file := range l.files {
		l.remove(file)
	}
}

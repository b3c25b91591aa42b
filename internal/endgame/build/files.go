package build

import (
	"sync"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// openFiles is the tables of values that a build reads: finished ones, and its drafts.
type openFiles struct {
	where store.Location
	mutex sync.Mutex
	files map[tablefile.ID]*tablefile.File
}

func newOpenFiles(where store.Location) *openFiles {
	return &openFiles{where: where, files: make(map[tablefile.ID]*tablefile.File)}
}

func (o *openFiles) tile(t index.Tile) (tablefile.BlockReader, error) {
	file, err := o.open(tablefile.ID{Kind: tablefile.Values, Split: t.Split()})
	if err != nil {
		return nil, err
	}
	return file.Tile(t)
}

func (o *openFiles) open(id tablefile.ID) (file *tablefile.File, err error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if file = o.files[id]; file == nil {
		if file, err = o.where.Open(id); err == nil {
			o.files[id] = file
		}
	}
	return file, err
}

// The rest is for times when no tile is being generated.

func (o *openFiles) add(file *tablefile.File) { o.files[file.ID] = file }

func (o *openFiles) remove(file *tablefile.File) {
	delete(o.files, file.ID)
	file.Close()
}

func (o *openFiles) close() {
	for _, file := range o.files {
		o.remove(file)
	}
}

// Package tables lets a running site gain larger endgame tables: it notices
// when their folder has more, and builds them for the person who started it.
package tables

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

const watchEvery = 5 * time.Second

// Options are an engine's EndgamePath, EndgameDriver, EndgamePieces and EndgameCache.
type Options struct {
	Dir, Driver         string
	MaxPieces, CacheMiB int
}

// OptionsOf returns those of an engine.
func OptionsOf(e *engine.Engine) (Options, error) {
	dir, dirErr := e.Option("EndgamePath")
	if store.IsDefault(dir) {
		dir = store.DefaultDir() // nothing new is built in the cache folder
	}
	library, libraryErr := e.Option("EndgameDriver")
	pieces, piecesErr := numberOption(e, "EndgamePieces")
	cache, cacheErr := numberOption(e, "EndgameCache")
	return Options{dir, library, pieces, cache}, errors.Join(dirErr, libraryErr, piecesErr, cacheErr)
}

func numberOption(e *engine.Engine, name string) (int, error) {
	text, err := e.Option(name)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(text)
}

// CanGrow reports whether the engines would use tables that were built in Dir. Nothing is built among another program's.
func (o Options) CanGrow() bool {
	return o.Dir != "" && o.limit() > embedded.Pieces && !driver.Survey(o.Dir).Others
}

func (o Options) limit() int { return min(o.MaxPieces, store.MaxPieces) }

// Folder is where a site's engines find their tables.
type Folder struct {
	Options
	onGrowth func()

	mu    sync.Mutex
	whole index.Scope
}

// NewFolder returns a folder that calls onGrowth whenever it is found to have larger tables, whoever built them.
func NewFolder(options Options, onGrowth func()) *Folder {
	f := &Folder{Options: options, onGrowth: onGrowth}
	f.whole = f.scan()
	return f
}

// Watch looks at the folder now and then, until ctx ends.
func (f *Folder) Watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(watchEvery):
			f.look()
		}
	}
}

// look returns the most pieces whose tables are whole. The site is using them by then.
func (f *Folder) look() int {
	f.mu.Lock()
	defer f.mu.Unlock()
	before := f.whole
	if f.whole = f.scan(); f.whole.Pieces > before.Pieces || f.whole.Whole > before.Whole {
		f.onGrowth()
	}
	return f.whole.Pieces
}

func (f *Folder) scan() index.Scope {
	// A folder that cannot be read has no tables, and the engines warn of it.
	found, _ := store.Location{Dir: store.Find(f.Dir)}.Scan(f.limit())
	return found.Complete
}

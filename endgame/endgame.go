// Package endgame gives the exact value of positions with few pieces, and the
// distances that turn a won position into a won game.
//
// The tables of up to five pieces are part of the binary. Larger ones are read
// from a folder that "kelso endgame build" fills or, on Windows, from one of
// Kingsrow's, Cake's or Chinook's. Values ignore the 40-move rule, as books do;
// [Prober.Distance] tells whether a win fits within it.
package endgame

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

const defaultCacheBytes = 64 << 20

// Config says which tables to use. The zero value gives the embedded ones.
type Config struct {
	// Dir is the folder of the larger tables, or empty for none. If it has only
	// another program's, Kelso's own are read from [DefaultDir].
	Dir string
	// Driver is the path of egdb64.dll, which reads another program's tables. If it
	// is empty, the library is looked for beside the program and in CheckerBoard's folder.
	Driver string
	// MaxPieces leaves out the tables of more pieces. Zero means no limit.
	MaxPieces int
	// CacheBytes bounds the shared cache of decompressed blocks. Zero means 64 MiB.
	// The driver gets as much again.
	CacheBytes int64
	// Warn, if not nil, is told once when tables prove missing or damaged. It is
	// called on whichever goroutine meets the fault, and must not use the tables.
	Warn func(error)
}

// Tables is a set of endgame tables. It is safe for concurrent use.
type Tables struct {
	config Config
	once   sync.Once
	store  *store.Store
	wanted index.Scope // what the folder would have, if it were sound

	source  atomic.Pointer[driver.Source] // another program's tables, while they are trusted
	standIn *driver.Source
}

// DefaultDir returns the user's folder in which tables are built, or "" if the system
// has no such place. As a [Config.Dir] it also stands for the folder "endgame"
// beside the program and for that of earlier releases: the one with most tables is read.
func DefaultDir() string { return store.DefaultDir() }

// Open returns the tables that config describes. It reads nothing until they are used.
func Open(config Config) *Tables { return &Tables{config: config} }

// MaxPieces returns the most pieces that a position may have and be in range.
// It falls if a file proves damaged: all tables of that size are then given up.
// Beyond six pieces there may be only the tables with at most four a side.
func (t *Tables) MaxPieces() int {
	pieces := t.open().Scope().Pieces
	if source := t.source.Load(); source != nil {
		return max(pieces, source.Pieces)
	}
	return pieces
}

// String names the range, as in "6 pieces", "8 pieces (at most 4 a side beyond 6)"
// or "10 pieces (Kingsrow's, at most 5 a side) and Kelso's own of 5 pieces".
func (t *Tables) String() string {
	own := t.open().Scope()
	if source := t.source.Load(); source != nil {
		return fmt.Sprintf("%v and Kelso's own of %v", source, own)
	}
	return own.String()
}

// Covers reports whether a position is in range. It reads no table, so
// another program's may yet lack the value.
func (t *Tables) Covers(position board.Position) bool {
	return t.HasDistances(position) || t.sourceCovers(position)
}

// HasDistances reports whether a position is in the range of Kelso's own tables.
// Another program's give only values.
func (t *Tables) HasDistances(position board.Position) bool { return t.open().Scope().Holds(position) }

func (t *Tables) sourceCovers(position board.Position) bool {
	source := t.source.Load()
	return source != nil && source.Covers(position)
}

// Close releases the files and the cache. Every later probe gives Unknown.
func (t *Tables) Close() {
	t.once.Do(func() { t.store = store.New(store.Location{}, index.Scope{}, 0, t.warn) })
	t.dropSource(nil)
	t.store.Close()
}

func (t *Tables) open() *store.Store {
	t.once.Do(func() {
		where := store.Location{Dir: store.Find(t.ownDir())}
		found, err := where.Scan(min(max(cmp.Or(t.config.MaxPieces, store.MaxPieces), 0), store.MaxPieces))
		t.wanted = found.Begun
		// The default folder is absent until somebody builds tables, which is no fault.
		if err := cmp.Or(err, found.Lack); err != nil && (!store.IsDefault(where.Dir) || !errors.Is(err, fs.ErrNotExist)) {
			t.warn(err, found.Complete)
		}
		t.store = store.New(where, found.Complete, t.cacheBytes(), t.warn)
		t.warnOfSource(t.openSource())
	})
	return t.store
}

func (t *Tables) cacheBytes() int64 { return cmp.Or(t.config.CacheBytes, defaultCacheBytes) }

func (t *Tables) warn(err error, left index.Scope) {
	if t.config.Warn == nil {
		return
	}
	mended := t.wanted
	if mended.Pieces <= embedded.Pieces {
		mended = index.NewScope(embedded.Pieces+1, false)
	}
	t.config.Warn(fmt.Errorf("%w; using tables of up to %v (to mend: %s)", err, left, store.Location{Dir: store.Find(t.ownDir())}.BuildCommand(mended)))
}

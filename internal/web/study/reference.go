package study

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/book"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/web/tables"
)

// tableCacheBytes is small because only a few positions are looked up at a time.
const tableCacheBytes = 8 << 20

// reference is the book and the tables that the server's engines use, opened when first wanted.
type reference struct {
	newEngine func() (*engine.Engine, error)

	opening sync.Once
	err     error
	book    *book.Book
	options tables.Options

	mu     sync.Mutex
	tables *endgame.Tables // nil until they are wanted
}

func (f *reference) open() error {
	f.opening.Do(func() { f.err = f.followOptions() })
	return f.err
}

func (f *reference) followOptions() error {
	e, err := f.newEngine()
	if err != nil {
		return err
	}
	defer e.Close()
	file, fileErr := e.Option("BookFile")
	f.options, err = tables.OptionsOf(e)
	if err := errors.Join(fileErr, err); err != nil {
		return err
	}
	if file == "" {
		f.book = book.Embedded()
		return nil
	}
	f.book, err = book.Open(file)
	return err
}

func (f *reference) close() {
	f.opening.Do(func() { f.err = context.Canceled })
	f.closeTables()
}

// closeTables leaves the next look-up to open whatever the folder then has.
func (f *reference) closeTables() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.tables != nil {
		f.tables.Close()
		f.tables = nil
	}
}

func (f *reference) tableConfig() endgame.Config {
	config := endgame.Config{Dir: f.options.Dir, Driver: f.options.Driver, MaxPieces: f.options.MaxPieces, CacheBytes: tableCacheBytes}
	if driver.IsNeeded(config.Dir) {
		// With a cache of another size than the engines', the driver would open the folder again, and hold them up.
		config.CacheBytes = int64(f.options.CacheMiB) << 20
	}
	return config
}

// tableMoves returns the moves that lead into the tables.
func (f *reference) tableMoves(position board.Position) []tableMove {
	moves := []tableMove{}
	if f.options.MaxPieces == 0 {
		return moves
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.tables == nil {
		f.tables = endgame.Open(f.tableConfig())
	}
	prober := f.tables.NewProber()
	for _, m := range position.Moves() {
		if value := prober.Probe(position.Play(m)).Opposite(); value != board.Unknown {
			moves = append(moves, tableMove{m, value.String(), value})
		}
	}
	slices.SortStableFunc(moves, func(a, b tableMove) int { return cmp.Compare(b.value, a.value) })
	return moves
}

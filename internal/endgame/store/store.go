// Package store finds endgame tables, in the binary and on disk, and serves
// their blocks from a cache of bounded size.
package store

import (
	"sync"
	"sync/atomic"

	"github.com/dgraph-io/ristretto/v2"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// Store serves blocks to any number of goroutines. It opens each file when it is first needed.
//
// A search that knew a position's value but not its successors' could not make
// progress. So when a file proves faulty, all tables that might lead to it are
// given up with it, as [index.Scope.Without] says.
type Store struct {
	scope   atomic.Pointer[index.Scope]
	onFault func(err error, left index.Scope)
	files   map[tablefile.ID]*lazyFile // never changed after New
	where   Location

	closing sync.RWMutex // the cache must not be closed while it is in use
	cache   *ristretto.Cache[uint64, any]
	decoder *tablefile.Decoder
}

type lazyFile struct {
	once sync.Once
	file *tablefile.File
	err  error
}

// New returns a store for the tables of a scope. onFault is called each time that a fault narrows it.
func New(where Location, scope index.Scope, cacheBytes int64, onFault func(err error, left index.Scope)) *Store {
	s := &Store{onFault: onFault, where: where, files: make(map[tablefile.ID]*lazyFile), decoder: tablefile.NewDecoder()}
	s.scope.Store(&scope)
	for pieces := 2; pieces <= scope.Pieces; pieces++ {
		for _, id := range tablefile.TablesOf(scope.Splits(pieces)...) {
			s.files[id] = new(lazyFile)
		}
	}
	// The counters are allocated at once, so a huge cache gets no more of them
	// than the tables can use. Only sizes below 1 make NewCache fail.
	cacheBytes = max(cacheBytes, tablefile.BlockPlaces)
	s.cache, _ = ristretto.NewCache(&ristretto.Config[uint64, any]{
		MaxCost:     cacheBytes,
		NumCounters: min(8*cacheBytes/tablefile.BlockBytes, 1<<min(4*max(scope.Pieces, 2)-2, 25)),
		BufferItems: 64,
	})
	return s
}

// Scope returns the splits that the store can answer for now.
func (s *Store) Scope() index.Scope { return *s.scope.Load() }

// Close releases the files and the cache. The store then answers for nothing.
func (s *Store) Close() {
	s.closing.Lock()
	defer s.closing.Unlock()
	s.scope.Store(&index.Scope{})
	s.cache.Close()
	for _, lazy := range s.files {
		if lazy.file != nil {
			lazy.file.Close()
			lazy.file = nil
		}
	}
}

// Layout returns where a split's positions are, or the zero Layout if its values cannot be had.
func (s *Store) Layout(split index.Split) tablefile.Layout {
	return use(s, tablefile.ID{Kind: tablefile.Values, Split: split}, func(f *tablefile.File) (tablefile.Layout, error) { return f.Layout(), nil })
}

// Values returns a block of a split's values, or nil if it cannot be had.
func (s *Store) Values(split index.Split, number int) *tablefile.Block {
	return fetch(s, tablefile.ID{Kind: tablefile.Values, Split: split}, number, tablefile.BlockBytes,
		func(f *tablefile.File) (*tablefile.Block, error) { return f.Values(number, s.decoder) })
}

// Distances returns a block of a split's distances, or nil if it cannot be had.
func (s *Store) Distances(split index.Split, number int) []uint8 {
	values := s.Values(split, number)
	if values == nil {
		return nil
	}
	return fetch(s, tablefile.ID{Kind: tablefile.Distances, Split: split}, number, tablefile.BlockPlaces,
		func(f *tablefile.File) ([]uint8, error) { return f.Distances(number, values, s.decoder) })
}

// fetch lets goroutines that miss the same block each decode it, which takes
// less time than making one wait for the other.
func fetch[B any](s *Store, id tablefile.ID, number int, cost int64, read func(*tablefile.File) (B, error)) B {
	return use(s, id, func(f *tablefile.File) (B, error) {
		if f.Uniform(number) {
			return read(f)
		}
		key := id.BlockKey(number)
		if cached, ok := s.cache.Get(key); ok {
			return cached.(B), nil
		}
		block, err := read(f)
		if err == nil {
			s.cache.Set(key, block, cost)
		}
		return block, err
	})
}

// use calls read with a table's file. It gives the zero value if the table cannot be had or read.
func use[T any](s *Store, id tablefile.ID, read func(*tablefile.File) (T, error)) T {
	result, err := useOrFail(s, id, read)
	if err != nil {
		s.giveUp(id.Split, err)
	}
	return result
}

func useOrFail[T any](s *Store, id tablefile.ID, read func(*tablefile.File) (T, error)) (none T, err error) {
	s.closing.RLock()
	defer s.closing.RUnlock()
	lazy := s.files[id]
	if lazy == nil || !s.Scope().Has(id.Split) {
		return none, nil
	}
	lazy.once.Do(func() { lazy.file, lazy.err = s.where.Open(id) })
	if lazy.err != nil {
		return none, lazy.err
	}
	return read(lazy.file)
}

func (s *Store) giveUp(split index.Split, err error) {
	for current := s.scope.Load(); current.Has(split); current = s.scope.Load() {
		if left := current.Without(split); s.scope.CompareAndSwap(current, &left) {
			s.onFault(err, left)
		}
	}
}

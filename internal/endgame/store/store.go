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
// progress. So when a file proves faulty, all tables of that many pieces or
// more are given up together.
type Store struct {
	pieces  atomic.Int32
	onFault func(err error, piecesLeft int)
	files   map[tablefile.ID]*lazyFile // never changed after New
	where   Location

	closing  sync.RWMutex // the cache must not be closed while it is in use
	cache    *ristretto.Cache[uint64, any]
	unpacker func() tablefile.Unpacker
}

type lazyFile struct {
	once sync.Once
	file *tablefile.File
	err  error
}

// New returns a store for the tables of up to so many pieces. onFault is
// called each time that a fault lowers the number.
func New(where Location, pieces int, cacheBytes int64, onFault func(err error, piecesLeft int)) *Store {
	s := &Store{onFault: onFault, where: where, files: make(map[tablefile.ID]*lazyFile), unpacker: sync.OnceValue(tablefile.NewUnpacker)}
	s.pieces.Store(int32(pieces))
	for count := 2; count <= pieces; count++ {
		for _, id := range tablefile.TablesOf(index.Splits(count)...) {
			s.files[id] = new(lazyFile)
		}
	}
	// The counters are allocated at once, so a huge cache gets no more of them
	// than the tables can use. Only sizes below 1 make NewCache fail.
	cacheBytes = max(cacheBytes, tablefile.BlockPlaces)
	s.cache, _ = ristretto.NewCache(&ristretto.Config[uint64, any]{
		MaxCost:     cacheBytes,
		NumCounters: min(8*cacheBytes/tablefile.BlockBytes, 1<<min(4*max(pieces, 2)-2, 25)),
		BufferItems: 64,
	})
	return s
}

// Pieces returns the most pieces that the store can answer for now.
func (s *Store) Pieces() int { return int(s.pieces.Load()) }

// Close releases the files and the cache. The store then answers for nothing.
func (s *Store) Close() {
	s.closing.Lock()
	defer s.closing.Unlock()
	s.pieces.Store(0)
	s.cache.Close()
	for _, lazy := range s.files {
		if lazy.file != nil {
			lazy.file.Close()
			lazy.file = nil
		}
	}
}

// Values returns a block of a split's values, or nil if it cannot be had.
func (s *Store) Values(split index.Split, number int) *tablefile.Block {
	return fetch(s, tablefile.ID{Kind: tablefile.Values, Split: split}, number, tablefile.BlockBytes, (*tablefile.File).Values)
}

// Distances returns a block of a split's distances, or nil if it cannot be had.
func (s *Store) Distances(split index.Split, number int) []uint8 {
	return fetch(s, tablefile.ID{Kind: tablefile.Distances, Split: split}, number, tablefile.BlockPlaces,
		func(f *tablefile.File, number int) ([]uint8, error) { return f.Distances(number, s.unpacker()) })
}

func fetch[B any](s *Store, id tablefile.ID, number int, cost int64, read func(*tablefile.File, int) (B, error)) B {
	block, err := fetchOrFail(s, id, number, cost, read)
	if err != nil {
		s.giveUp(id.Split.Pieces(), err)
	}
	return block
}

// fetchOrFail lets goroutines that miss the same block each decode it, which
// takes less time than making one wait for the other.
func fetchOrFail[B any](s *Store, id tablefile.ID, number int, cost int64, read func(*tablefile.File, int) (B, error)) (block B, err error) {
	s.closing.RLock()
	defer s.closing.RUnlock()
	lazy := s.files[id]
	if lazy == nil || id.Split.Pieces() > s.Pieces() {
		return block, nil
	}
	lazy.once.Do(func() { lazy.file, lazy.err = s.where.Open(id) })
	if lazy.err != nil {
		return block, lazy.err
	}
	if id.Kind == tablefile.Values && lazy.file.Uniform(number) {
		return read(lazy.file, number)
	}
	key := id.BlockKey(number)
	if cached, ok := s.cache.Get(key); ok {
		return cached.(B), nil
	}
	if block, err = read(lazy.file, number); err == nil {
		s.cache.Set(key, block, cost)
	}
	return block, err
}

func (s *Store) giveUp(pieces int, err error) {
	for current := s.pieces.Load(); int32(pieces) <= current; current = s.pieces.Load() {
		if s.pieces.CompareAndSwap(current, int32(pieces-1)) {
			s.onFault(err, pieces-1)
		}
	}
}

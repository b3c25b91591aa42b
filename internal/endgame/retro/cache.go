package retro

import (
	"container/list"
	"sync"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// Source opens a stored tile.
type Source func(index.Tile) (tablefile.BlockReader, error)

// Cache keeps the tiles and the lists of moves that were used last, within a
// bound, and makes the others again when they are asked for. It is safe for
// concurrent use.
//
// The library that caches the search's blocks will not do here. It may refuse an
// item and lets two threads make the same one, which can take seconds.
type Cache struct {
	source Source

	mutex      sync.Mutex
	items      map[any]*item
	recent     list.List // of the finished items, the last used first
	used, room int64
	visitsLeft map[index.Tile]int
}

type sized interface{ bytes() int64 }

type item struct {
	key   any
	once  sync.Once
	value sized
	err   error
	place *list.Element
}

// NewCache returns a cache with no room.
func NewCache(source Source) *Cache {
	return &Cache{source: source, items: make(map[any]*item), visitsLeft: make(map[index.Tile]int)}
}

// Resize sets the bytes that the cache may hold.
func (s *Cache) Resize(room int64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.room = room
	s.evict()
}

// Expect names the tiles that are to be generated next. A tile that their men step
// into serves no later ones, so it is the first to go once it has served these.
// The smaller tables, which are needed over and over, then keep their room.
func (s *Cache) Expect(tiles []index.Tile) {
	visits := make(map[index.Tile]int)
	for _, t := range tiles {
		for target := range s.steps(t.Columns).men {
			visits[index.Tile{Rows: target, Columns: t.Rows}]++
		}
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.visitsLeft = visits
}

// visited counts one of the expected steps of men into a tile.
func (s *Cache) visited(t index.Tile) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.visitsLeft[t]--; s.visitsLeft[t] > 0 {
		return
	}
	for _, wanted := range [...]rowSet{allRows, crownedRows} {
		if it := s.items[tileKey{t, wanted}]; it != nil && it.place != nil {
			s.recent.MoveToBack(it.place)
		}
	}
}

func (s *Cache) evict() {
	for s.used > s.room && s.recent.Len() > 0 {
		oldest := s.recent.Remove(s.recent.Back()).(*item)
		delete(s.items, oldest.key)
		s.used -= oldest.value.bytes()
	}
}

func (s *Cache) has(key any) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.items[key] != nil
}

func (s *Cache) lookUp(key any) *item {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	it := s.items[key]
	if it == nil {
		it = &item{key: key}
		s.items[key] = it
	} else if it.place != nil {
		s.recent.MoveToFront(it.place)
	}
	return it
}

func (s *Cache) admit(it *item) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	it.place = s.recent.PushFront(it)
	s.used += it.value.bytes()
	s.evict()
}

func fetch[T sized](s *Cache, key any, create func() (T, error)) (T, error) {
	it := s.lookUp(key)
	it.once.Do(func() {
		if it.value, it.err = create(); it.err == nil {
			s.admit(it)
		}
	})
	return it.value.(T), it.err
}

// bandKey names one of the lists that are made for a band.
type bandKey[T any] struct {
	band    *index.Band
	variant int
}

func listOf[T sized](s *Cache, band *index.Band, variant int, create func() T) T {
	value, _ := fetch(s, bandKey[T]{band, variant}, func() (T, error) { return create(), nil })
	return value
}

func (s *Cache) bandMasks(band *index.Band) *bandMasks {
	return listOf(s, band, 0, func() *bandMasks { return newBandMasks(band) })
}

func (s *Cache) steps(band *index.Band) *steps {
	return listOf(s, band, 0, func() *steps { return newSteps(band, s.bandMasks(band).placements) })
}

func (s *Cache) jumps(band *index.Band, most int) jumps {
	return listOf(s, band, most, func() jumps { return newJumps(s.bandMasks(band).placements, most) })
}

func (s *Cache) survivorList(band *index.Band, wanted rowSet) survivorList {
	return listOf(s, band, int(wanted), func() survivorList { return newSurvivorList(s.bandMasks(band).placements, wanted) })
}

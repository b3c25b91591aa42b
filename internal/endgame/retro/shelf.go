package retro

import (
	"container/list"
	"sync"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// Source opens a stored tile.
type Source func(index.Tile) (tablefile.PatchReader, error)

// Shelf keeps the tiles and the lists of moves that were used last, within a
// bound, and makes the others again when they are asked for. It is safe for
// concurrent use.
//
// It is no cache of the search's kind, which may refuse an item and lets two
// threads make the same one: an item here can take seconds to make.
type Shelf struct {
	source Source

	mutex      sync.Mutex
	items      map[any]*item
	recent     list.List // of the finished items, the last used first
	used, room int64
}

type sized interface{ bytes() int64 }

type item struct {
	key   any
	once  sync.Once
	value sized
	err   error
	place *list.Element
}

// NewShelf returns a shelf with no room.
func NewShelf(source Source) *Shelf { return &Shelf{source: source, items: make(map[any]*item)} }

// Resize sets the bytes that the shelf may hold.
func (s *Shelf) Resize(room int64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.room = room
	s.evict()
}

// Demote makes the tiles that are not likely to be needed again the first to go.
func (s *Shelf) Demote(spent func(index.Tile) bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for key, it := range s.items {
		if t, ok := key.(tileKey); ok && it.place != nil && spent(t.Tile) {
			s.recent.MoveToBack(it.place)
		}
	}
}

func (s *Shelf) evict() {
	for s.used > s.room && s.recent.Len() > 0 {
		oldest := s.recent.Remove(s.recent.Back()).(*item)
		delete(s.items, oldest.key)
		s.used -= oldest.value.bytes()
	}
}

func (s *Shelf) has(key any) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.items[key] != nil
}

func (s *Shelf) lookUp(key any) *item {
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

func (s *Shelf) admit(it *item) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	it.place = s.recent.PushFront(it)
	s.used += it.value.bytes()
	s.evict()
}

func fetch[T sized](s *Shelf, key any, create func() (T, error)) (T, error) {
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

func listOf[T sized](s *Shelf, band *index.Band, variant int, create func() T) T {
	value, _ := fetch(s, bandKey[T]{band, variant}, func() (T, error) { return create(), nil })
	return value
}

func (s *Shelf) muster(band *index.Band) *muster {
	return listOf(s, band, 0, func() *muster { return newMuster(band) })
}

func (s *Shelf) steps(band *index.Band) *steps {
	return listOf(s, band, 0, func() *steps { return newSteps(band, s.muster(band).lineups) })
}

func (s *Shelf) jumps(band *index.Band, most int) jumps {
	return listOf(s, band, most, func() jumps { return newJumps(s.muster(band).lineups, most) })
}

func (s *Shelf) remnants(band *index.Band, wanted rowSet) remnants {
	return listOf(s, band, int(wanted), func() remnants { return newRemnants(s.muster(band).lineups, wanted) })
}

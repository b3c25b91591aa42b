package study

import (
	"net/http"
	"slices"
	"sync"

	"github.com/kelso-checkers/kelso/internal/web/reply"
)

// shelfBytes is the memory for collections. The largest that can be loaded fits.
const shelfBytes = 192 << 20

// shelf holds the collections that were used last. They are not stored: each
// is a file that its owner has, and the page sends it again when it must.
type shelf struct {
	limit int

	mu   sync.Mutex
	held []*gameFile // the least recently used first
}

func (s *shelf) find(id string) (*gameFile, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := slices.IndexFunc(s.held, func(f *gameFile) bool { return f.id == id })
	if i < 0 {
		return nil, reply.Errorf(http.StatusNotFound, "the server no longer holds that file: load it again")
	}
	found := s.held[i]
	s.held = append(slices.Delete(s.held, i, i+1), found)
	return found, nil
}

func (s *shelf) add(file *gameFile) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held = append(slices.DeleteFunc(s.held, func(f *gameFile) bool { return f.id == file.id }), file)
	kept, bytes := len(s.held)-1, file.bytes
	for ; kept > 0 && bytes+s.held[kept-1].bytes <= s.limit; kept-- {
		bytes += s.held[kept-1].bytes
	}
	s.held = slices.Delete(s.held, 0, kept)
}

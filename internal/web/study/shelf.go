package study

import (
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/dgraph-io/ristretto/v2"

	"github.com/kelso-checkers/kelso/internal/system/textfile"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

const (
	shelfBytes = 128 << 20
	shelfLife  = time.Hour
)

// shelf holds the collections in use. They are not stored: each is a file
// that its owner has, and the page sends it again when it must.
type shelf struct {
	*ristretto.Cache[string, *gameFile]
}

func newShelf(bytes int64) shelf {
	// A file that has just been sent must stay, however popular the others are. With
	// these sizes the cache forgets each batch of counts at once, and so admits everything.
	cache, _ := ristretto.NewCache(&ristretto.Config[string, *gameFile]{MaxCost: bytes, NumCounters: 2, BufferItems: 2})
	return shelf{cache}
}

func (s shelf) find(id string) (*gameFile, error) {
	if file, ok := s.Get(id); ok {
		return file, nil
	}
	return nil, reply.Errorf(http.StatusNotFound, "the server no longer holds that file: load it again")
}

// read makes room for a file first, so that the shelf's limit covers one that is half read.
func (s shelf) read(ctx context.Context, content []byte, encoding textfile.Encoding) (*gameFile, error) {
	room := &gameFile{id: rand.Text(), bytes: 3 * len(content)}
	s.add(room)
	file, err := readGameFile(ctx, content, encoding)
	if s.Del(room.id); err == nil {
		s.add(file)
	}
	return file, err
}

func (s shelf) add(file *gameFile) {
	s.SetWithTTL(file.id, file, int64(file.bytes), shelfLife)
	s.Wait()
}

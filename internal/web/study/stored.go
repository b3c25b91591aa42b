package study

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/http"
	"strings"
	"sync"

	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

const storedFormat = 1

// stored is a study as the store holds it.
type stored struct {
	Format  int    `json:"format"`
	Version int    `json:"version"` // grows with every change
	Owner   []byte `json:"owner"`   // the SHA-256 of the token that may change it
	PDN     string `json:"pdn"`
}

// study is a stored study, with its text read.
type study struct {
	stored
	id   string
	game *pdn.Game
}

// studies reads and changes what a store holds. It keeps nothing in memory.
type studies struct {
	store Store
	locks [64]sync.Mutex // a study's is chosen by its ID
}

// add stores a new study, and returns it with its token.
func (s *studies) add(game *pdn.Game) (_ *study, token string, err error) {
	token = rand.Text()
	added := &study{stored: stored{Format: storedFormat, Owner: digest(token)}, id: strings.ToLower(rand.Text()), game: game}
	return added, token, s.put(added)
}

func (s *studies) get(id string) (*study, error) {
	data, err := s.store.Get(id)
	if err != nil {
		return nil, err
	}
	if data == nil {
		return nil, reply.Errorf(http.StatusNotFound, "there is no study at this address")
	}
	found := &study{id: id}
	if err = json.Unmarshal(data, &found.stored); found.Format > storedFormat {
		return nil, reply.Errorf(http.StatusInternalServerError,
			"study %s has format %d, from a newer Kelso; this one reads format %d", id, found.Format, storedFormat)
	}
	if err == nil {
		found.game, err = readOne(found.PDN)
	}
	if err != nil {
		return nil, reply.Errorf(http.StatusInternalServerError, "study %s is damaged: %v", id, err)
	}
	return found, nil
}

// owned returns the study that a request names, if the request bears its token.
func (s *studies) owned(r *http.Request) (*study, error) {
	found, err := s.get(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
	if subtle.ConstantTimeCompare(digest(token), found.Owner) != 1 {
		return nil, reply.Errorf(http.StatusForbidden, "only its maker can change this study: make a copy to change")
	}
	return found, nil
}

// change applies an edit to the study that a request names, and stores the result.
func (s *studies) change(r *http.Request, apply func(*study) error) (*study, error) {
	lock := &s.locks[crc32.ChecksumIEEE([]byte(r.PathValue("id")))%uint32(len(s.locks))]
	lock.Lock()
	defer lock.Unlock()
	changed, err := s.owned(r)
	if err != nil {
		return nil, err
	}
	if err := apply(changed); err != nil {
		return nil, err
	}
	if changed.game.String() == changed.PDN {
		return changed, nil
	}
	return changed, s.put(changed)
}

// put stores a study's game. It reads the text back first, so that nothing is
// stored that will not open, and the page shows what a later Load would.
func (s *studies) put(changed *study) (err error) {
	if err := checkShape(changed.game); err != nil {
		return err
	}
	if changed.game, err = readOne(changed.game.String()); err != nil {
		return fmt.Errorf("the study cannot be written as PDN: %w", err)
	}
	changed.PDN = changed.game.String()
	changed.Version++
	data, err := json.Marshal(changed.stored)
	if err != nil {
		return err
	}
	return s.store.Put(changed.id, data)
}

func digest(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

package study

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

const storedFormat = 1

// ErrNoStudy refuses an ID that no study has.
var ErrNoStudy = reply.Errorf(http.StatusNotFound, "there is no study at this address")

// stored is a study as the store holds it.
type stored struct {
	Format  int       `json:"format"`
	Version int       `json:"version"` // grows with every change
	Owner   []byte    `json:"owner"`   // the SHA-256 of the token that may change it
	PDN     string    `json:"pdn"`
	Title   string    `json:"title,omitempty"` // for lists
	Changed time.Time `json:"changed,omitzero"`
	// Typed is set once a game is entered on the board, where its result may come before its last move.
	Typed bool `json:"typed,omitempty"`
}

// study is a stored study, with its text read.
type study struct {
	stored
	id   string
	size int // in the store
	game *pdn.Game
}

// studies reads and changes what a store holds. It keeps nothing in memory.
type studies struct {
	store  Store
	lists  Lists
	limits Limits
	locks  [64]sync.Mutex // a study's is chosen by its ID
}

// add stores a new study, and returns it with its token.
func (s *studies) add(r *http.Request, game *pdn.Game) (_ *study, token string, err error) {
	token = rand.Text()
	added := &study{stored: stored{Format: storedFormat, Owner: digest(token)}, id: strings.ToLower(rand.Text()), game: game}
	return added, token, s.put(r, added)
}

func (s *studies) get(id string) (*study, error) {
	found, err := s.getStored(id)
	if err != nil {
		return nil, err
	}
	if found.game, err = readWhole(found.PDN); err != nil {
		return nil, damaged(id, err)
	}
	return found, nil
}

// getStored returns a study whose text is not read yet.
func (s *studies) getStored(id string) (*study, error) {
	data, err := s.store.Get(id)
	if err != nil {
		return nil, err
	}
	if data == nil {
		return nil, ErrNoStudy
	}
	found := &study{id: id, size: len(data)}
	if err = json.Unmarshal(data, &found.stored); found.Format > storedFormat {
		return nil, reply.Errorf(http.StatusInternalServerError,
			"study %s has format %d, from a newer Kelso; this one reads format %d", id, found.Format, storedFormat)
	}
	if err != nil {
		return nil, damaged(id, err)
	}
	return found, nil
}

func damaged(id string, cause error) error {
	return reply.Errorf(http.StatusInternalServerError, "study %s is damaged: %v", id, cause)
}

// owned returns the study that a request names, if it is the sender's.
func (s *studies) owned(r *http.Request) (*study, error) {
	found, err := s.get(r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	return found, s.checkOwner(r, found)
}

func (s *studies) checkOwner(r *http.Request, found *study) error {
	if token, _ := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer "); found.opensTo(token) || s.lists.Has(r, found.id) {
		return nil
	}
	return reply.Errorf(http.StatusForbidden, "only its maker can change this study: make a copy to change")
}

func (s *stored) opensTo(token string) bool {
	return subtle.ConstantTimeCompare(digest(token), s.Owner) == 1
}

func (s *studies) lock(id string) (unlock func()) {
	lock := &s.locks[crc32.ChecksumIEEE([]byte(id))%uint32(len(s.locks))]
	lock.Lock()
	return lock.Unlock
}

// change applies an edit to the study that a request names, and stores the result.
func (s *studies) change(r *http.Request, apply func(*study) error) (*study, error) {
	defer s.lock(r.PathValue("id"))()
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
	return changed, s.put(r, changed)
}

// put stores a study's game. It reads that very text back first, so that nothing
// is stored that will not open, and the page shows what a later Load would.
func (s *studies) put(r *http.Request, changed *study) (err error) {
	if err := checkShape(changed.game); err != nil {
		return err
	}
	changed.PDN = strings.ToValidUTF8(changed.game.String(), "\uFFFD") // as JSON would
	if changed.game, err = readOne(changed.PDN); err != nil {
		return fmt.Errorf("the study cannot be written as PDN: %w", err)
	}
	changed.Version++
	changed.Title, changed.Changed = listedTitle(changed.game), time.Now()
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(changed.stored); err != nil {
		return err
	}
	if data.Len() > maxStoredBytes {
		return overLimit("%d MiB of text, in which a control character counts as three", maxTextBytes>>20)
	}
	if growth := data.Len() - changed.size; growth > 0 {
		if err := s.limits.Store(r, growth); err != nil {
			return err
		}
	}
	return s.store.Put(changed.id, data.Bytes())
}

func digest(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}

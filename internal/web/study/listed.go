package study

import (
	"fmt"
	"net/http"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

// Lists keeps track of whose each study is.
type Lists interface {
	// Add puts a new study in the list of a request's sender.
	Add(r *http.Request, id string) error
	// Has reports whether a study is the sender's own.
	Has(r *http.Request, id string) bool
}

// Summary is a line about a study, for a list.
type Summary struct {
	ID      string    `json:"id"`
	Version int       `json:"version"`
	Title   string    `json:"title"`
	Changed time.Time `json:"changed,omitzero"`
	Blank   bool      `json:"-"` // a new board, with nothing on it
}

// Summary describes a study. Lists are long, so it reads no moves unless it must.
func (s *Service) Summary(id string) (Summary, error) {
	found, err := s.studies.getStored(id)
	if err == nil && found.Title == "" { // 0.2.0 stored none
		if found, err = s.studies.get(id); err == nil {
			found.Title = listedTitle(found.game)
		}
	}
	if err != nil {
		return Summary{}, err
	}
	return Summary{id, found.Version, found.Title, found.Changed, found.PDN == (&pdn.Game{Start: board.Start()}).String()}, nil
}

func listedTitle(game *pdn.Game) string { return fmt.Sprintf("%.120s", tree.HeadingOf(game).Title) }

// PDN returns a study's text.
func (s *Service) PDN(id string) (string, error) {
	found, err := s.studies.getStored(id)
	if err != nil {
		return "", err
	}
	return found.PDN, nil
}

// Opens reports whether a token may change a study.
func (s *Service) Opens(id, token string) bool {
	found, err := s.studies.getStored(id)
	return err == nil && found.opensTo(token)
}

// Delete deletes the study that a request names, if it is the sender's.
func (s *Service) Delete(r *http.Request) error {
	id := r.PathValue("id")
	defer s.studies.lock(id)()
	found, err := s.studies.getStored(id)
	if err == nil {
		err = s.studies.checkOwner(r, found)
	}
	if err != nil {
		return err
	}
	return s.studies.store.Put(id, nil)
}

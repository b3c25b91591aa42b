package web

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/owner"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

const maxTakenIn = 25

// held is a game or a study, as the pages of 0.2.0 kept it in the browser.
type held struct {
	Kind  owner.Kind `json:"kind"`
	ID    string     `json:"id"`
	Token string     `json:"token"`
	Draft bool       `json:"draft"`
	Time  time.Time  `json:"time"`
}

// takeIn adds to the sender's list what their tokens prove to be theirs, and answers with the IDs of those.
func (s *site) takeIn(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Held []held `json:"held"`
	}
	if err := reply.ReadJSON(w, r, maxJSONBytes, &body); err != nil {
		return err
	}
	if len(body.Held) > maxTakenIn {
		return reply.TooLarge(fmt.Sprintf("%d games and studies", maxTakenIn))
	}
	who, err := s.ownerOf(r)
	if err != nil {
		return err
	}
	var records []store.Record
	taken := []string{}
	for _, thing := range body.Held {
		entries, err := s.prove(thing)
		for _, entry := range entries {
			record, mergeErr := s.lists.Merged(who, entry)
			records, taken, err = append(records, record), append(taken, entry.ID), errors.Join(err, mergeErr)
		}
		if err := errors.Join(err, r.Context().Err()); err != nil {
			return err
		}
	}
	if len(records) > 0 {
		err = s.data.Put(records...)
	}
	if err == nil {
		reply.JSON(w, http.StatusOK, taken)
	}
	return err
}

func (s *site) prove(thing held) ([]owner.Entry, error) {
	switch {
	case thing.Kind == owner.Game:
		return s.club.Prove(thing.ID, thing.Token), nil
	case thing.Kind != owner.Study:
		return nil, reply.Malformedf("kind must be %s or %s", owner.Game, owner.Study)
	case s.study.Opens(thing.ID, thing.Token):
		return []owner.Entry{{Kind: owner.Study, ID: thing.ID, Made: true, Draft: thing.Draft, Time: thing.Time}}, nil
	}
	return nil, nil
}

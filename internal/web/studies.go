package web

import (
	"context"
	"net/http"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/owner"
	"github.com/kelso-checkers/kelso/internal/web/store"
	"github.com/kelso-checkers/kelso/internal/web/study"
)

const studyBucket = "studies"

// newStudy returns the study board, which shares the site's store, engines and games.
func (s *site) newStudy() *study.Service {
	return study.New(study.Config{
		Store:     studyStore{s.data},
		Lists:     studyLists{s},
		Limits:    studyLimits{s.clients},
		NewEngine: s.Club.NewEngine,
		Analyst:   s.analyst,
		Game: func(_ *http.Request, id string) (record *pdn.Game, err error) {
			err = s.club.With(id, func(g *club.Game) (err error) {
				record, err = g.ForStudy()
				return err
			})
			return record, withStatus(err)
		},
	})
}

// advise is the site's [live.Adviser].
func (s *site) advise(r *http.Request, key string, lines int, span limit.Span, use func(context.Context, *engine.Engine) error) error {
	return withStatus(limit.Aside(r, func() error { return s.club.Advise(r.Context(), s.clients.of(r), key, lines, span, use) }))
}

type studyLists struct{ *site }

func (s studyLists) Add(r *http.Request, id string) error {
	who, err := s.ownerOf(r)
	if err == nil {
		err = s.data.Put(owner.Entry{Kind: owner.Study, ID: id, Made: true, Draft: r.URL.Query().Has("draft")}.Record(who))
	}
	return withStatus(err)
}

func (s studyLists) Has(r *http.Request, id string) bool {
	_, entry, _, err := s.entryOf(r, owner.Study, id)
	return err == nil && entry.Made
}

type studyStore struct{ *store.Store }

func (s studyStore) Get(id string) ([]byte, error) {
	data, err := s.Store.Get(studyBucket, id)
	return data, withStatus(err)
}

func (s studyStore) Put(id string, data []byte) error {
	return withStatus(s.Store.Put(store.Record{Bucket: studyBucket, Key: id, Data: data}))
}

package web

import (
	"net/http"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/tables"
)

// openTables finds the folder of the engines' endgame tables, and gives a starter the means to fill it.
func (s *site) openTables() error {
	e, err := s.Club.NewEngine()
	if err != nil {
		return err
	}
	defer e.Close()
	options, err := tables.OptionsOf(e)
	s.tables = tables.NewFolder(options, func() {
		s.club.RenewEngines()
		s.study.ReopenTables()
	})
	if s.Starter != nil && s.BuildTables != nil && s.tables.CanGrow() {
		s.builder = tables.NewBuilder(s.tables, s.BuildTables)
	}
	return err
}

func (s *site) newClubEngine() (*engine.Engine, error) {
	e, err := s.Club.NewEngine()
	if err == nil && s.builder != nil {
		err = s.builder.HoldBack(e)
	}
	return e, err
}

func (s *site) registerTables(mux *http.ServeMux) {
	if s.builder == nil {
		return
	}
	mux.Handle("GET /api/tables", s.forStarter(func(http.ResponseWriter, *http.Request) error { return nil }))
	mux.Handle("POST /api/tables/build", s.forStarter(s.startBuild))
	mux.Handle("POST /api/tables/pause", s.forStarter(func(http.ResponseWriter, *http.Request) error {
		s.builder.Pause()
		return nil
	}))
}

func (s *site) mayBuildTables(r *http.Request) (bool, error) {
	if s.builder == nil {
		return false, nil
	}
	who, err := s.ownerOf(r)
	return s.seesAll(who), err
}

// forStarter returns a route that does something, and answers with the state of the tables.
func (s *site) forStarter(do route) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		switch allowed, err := s.mayBuildTables(r); {
		case err != nil:
			return err
		case !allowed:
			return reply.Errorf(http.StatusForbidden, "only the person who started Kelso can build tables: open the private link that it printed")
		}
		if err := do(w, r); err != nil {
			return err
		}
		reply.JSON(w, http.StatusOK, s.builder.Status())
		return nil
	}
}

func (s *site) startBuild(w http.ResponseWriter, r *http.Request) error {
	var wanted struct {
		Pieces int `json:"pieces"`
	}
	if err := reply.ReadJSON(w, r, maxJSONBytes, &wanted); err != nil {
		return err
	}
	return s.builder.Start(wanted.Pieces)
}

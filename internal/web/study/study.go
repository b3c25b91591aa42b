// Package study serves the study board: a page on which any move can be tried,
// and the routes that keep its tree, search a collection and ask the engine.
// docs/reference/studies.md describes them.
//
// A study is one game of PDN, and the page is drawn from that text alone. So
// whatever the page shows, Save keeps and Load brings back.
package study

import (
	"embed"
	"net/http"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/live"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

//go:embed assets
var assets embed.FS

// Store keeps studies. Get returns nil for an ID that it does not know, and a Put of nil deletes.
type Store interface {
	Get(id string) ([]byte, error)
	Put(id string, data []byte) error
}

// Limits takes bytes from the shares of a request's sender, or refuses.
type Limits interface {
	Store(r *http.Request, bytes int) error // by which the store grows
	Load(r *http.Request, bytes int) error  // of a collection to be read
}

// Config is what the study board needs from the server around it.
type Config struct {
	Store  Store
	Lists  Lists
	Limits Limits
	// Analyst also lends the engines for reviews and problems, and has the longest time for a move.
	live.Analyst
	// NewEngine makes an engine whose options name the book and the tables to show.
	NewEngine func() (*engine.Engine, error)
	// Game returns the record of a game played on the server, if it may be studied.
	Game func(r *http.Request, id string) (*pdn.Game, error)
}

// Service is the study board's routes.
type Service struct {
	config    Config
	studies   studies
	shelf     shelf
	reference reference
}

// New returns a study board. Close it after use.
func New(config Config) *Service {
	return &Service{
		config:    config,
		studies:   studies{store: config.Store, lists: config.Lists, limits: config.Limits},
		shelf:     newShelf(shelfBytes),
		reference: reference{newEngine: config.NewEngine},
	}
}

// Close releases the endgame tables and the collections.
func (s *Service) Close() {
	s.reference.close()
	s.shelf.Close()
}

// ReopenTables takes up endgame tables that have been built since the last look-up.
func (s *Service) ReopenTables() { s.reference.closeTables() }

// Register adds the page and its routes to a server's.
func (s *Service) Register(mux *http.ServeMux) {
	mux.HandleFunc("GET /study", servePage)
	mux.HandleFunc("GET /studies/{id}", servePage)
	mux.Handle("GET /web/study/assets/{file}", http.StripPrefix("/web/study", http.FileServerFS(assets)))
	for pattern, route := range map[string]reply.Route{
		"POST /api/studies":                 s.create,
		"GET /api/studies/{id}":             s.show,
		"GET /api/studies/{id}/pdn":         s.save,
		"POST /api/studies/{id}/edit":       s.edit,
		"POST /api/studies/{id}/review":     s.review,
		"POST /api/studies/{id}/solve":      s.writeSolution,
		"POST /api/studies/{id}/attempt":    s.attempt,
		"POST /api/studies/{id}/retry":      s.retry,
		"GET /api/studies/{id}/analysis":    s.analyse,
		"GET /api/studies/{id}/facts":       s.facts,
		"POST /api/collections":             s.upload,
		"GET /api/collections/{id}":         s.list,
		"GET /api/collections/{id}/explore": s.explore,
		"GET /api/position":                 checkPosition,
		"GET /api/diagram":                  drawDiagram,
	} {
		mux.Handle(pattern, route)
	}
}

func servePage(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, assets, "assets/index.html")
}

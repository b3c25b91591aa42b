package web

import (
	"context"
	"embed"
	"errors"
	"net/http"

	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/live"
	"github.com/kelso-checkers/kelso/internal/web/owner"
	"github.com/kelso-checkers/kelso/internal/web/reply"
	"github.com/kelso-checkers/kelso/internal/web/store"
	"github.com/kelso-checkers/kelso/internal/web/study"
	"github.com/kelso-checkers/kelso/internal/web/tables"
	"github.com/kelso-checkers/kelso/internal/web/widgets"
)

//go:embed assets
var assets embed.FS

// site is what the routes work on.
type site struct {
	Config
	data     *store.Store
	lists    owner.Lists
	club     *club.Club
	clients  *clients
	analyst  live.Analyst
	study    *study.Service
	tables   *tables.Folder
	builder  *tables.Builder // nil unless the page may build tables
	shareURL string
}

func openSite(data *store.Store, config Config, shareURL string) (s *site, err error) {
	s = &site{Config: config, data: data, lists: owner.Lists{Store: data}, clients: newClients(data, config), shareURL: shareURL}
	if err := s.openTables(); err != nil {
		return nil, err
	}
	config.Club.Store, config.Club.NewEngine = data, s.newClubEngine
	if s.club, err = club.Open(config.Club); err != nil {
		return nil, err
	}
	s.analyst = live.Analyst{Adviser: s.advise, MoveTime: config.Club.MoveTime}
	if config.Starter != nil {
		s.analyst.Endless = new(live.Endless)
	}
	s.study = s.newStudy()
	return s, nil
}

func (s *site) close() {
	if s.builder != nil {
		s.builder.Pause()
	}
	s.club.Close()
	s.study.Close()
}

func (s *site) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", servePage)
	mux.HandleFunc("GET /games/{id}", servePage)
	mux.Handle("GET /web/", Assets())
	s.registerLobby(mux)
	s.registerGames(mux)
	s.registerLists(mux)
	s.registerQuery(mux)
	s.registerTables(mux)
	s.study.Register(mux)
	// A browser asks for this beside any answer that is not a page.
	mux.Handle("GET /favicon.ico", http.RedirectHandler("/web/assets/icon.svg", http.StatusFound))

	// A monitor may know the server by any name, and must not be limited.
	front := http.NewServeMux()
	front.Handle("GET /healthz", route(s.health))
	front.Handle("/", s.guard(s.clients.admit(s.identify(mux))))
	return s.logged(front)
}

// Assets serves the scripts and styles that every page shares.
func Assets() http.Handler {
	mux := http.NewServeMux()
	// The addresses mirror the repository, so that one import path suits both the browser and the type checker.
	mux.Handle("GET /web/assets/{file}", http.StripPrefix("/web", http.FileServerFS(assets)))
	mux.Handle("GET /web/widgets/assets/{file}", http.StripPrefix("/web/widgets", http.FileServerFS(widgets.Files())))
	return mux
}

func servePage(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, assets, "assets/index.html")
}

func (s *site) health(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Cache-Control", "no-store")
	if err := s.data.Healthy(); err != nil {
		return reply.WithStatus(http.StatusServiceUnavailable, err)
	}
	reply.JSON(w, http.StatusOK, map[string]string{"status": "ok"})
	return nil
}

// route is a [reply.Route] that may refuse with the errors of the club, the store and the limits.
type route reply.Route

func (handle route) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := handle(w, r)
	if errors.Is(err, club.ErrNoToken) {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if err != nil {
		reply.Refuse(w, withStatus(err))
	}
}

func withStatus(err error) error {
	if errors.Is(err, context.Canceled) {
		// A client that has left reads nothing, so this reaches only those of a server that stops.
		return reply.Errorf(http.StatusServiceUnavailable, "the server is stopping")
	}
	for cause, status := range map[error]int{
		club.ErrNoToken:     http.StatusUnauthorized,
		club.ErrBadToken:    http.StatusForbidden,
		club.ErrLive:        http.StatusForbidden,
		club.ErrNoGame:      http.StatusNotFound,
		club.ErrStale:       http.StatusConflict,
		club.ErrTaken:       http.StatusConflict,
		club.ErrPlaying:     http.StatusConflict,
		owner.ErrNoLink:     http.StatusNotFound,
		club.ErrReplaced:    http.StatusConflict,
		store.ErrDamaged:    http.StatusInternalServerError,
		club.ErrBusy:        http.StatusServiceUnavailable,
		store.ErrUnwritable: http.StatusInsufficientStorage,
	} {
		if errors.Is(err, cause) {
			return reply.WithStatus(status, err)
		}
	}
	return err
}

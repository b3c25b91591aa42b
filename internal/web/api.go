package web

import (
	"fmt"
	"io"
	"net/http"

	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/web/club"
)

// api is the routes under /api.
type api struct{ club *club.Club }

func (a api) register(mux *http.ServeMux) {
	mux.Handle("POST /api/games", route(a.start))
	mux.Handle("POST /api/pdn/list", route(listRecords))
	mux.Handle("POST /api/pdn/load", route(a.loadRecord))

	mux.Handle("GET /api/games/{id}", a.withGame(show))
	mux.Handle("GET /api/games/{id}/watch", a.withGame(watch))
	mux.Handle("GET /api/games/{id}/analysis", a.withGame(analyse))
	mux.Handle("GET /api/games/{id}/review", a.withGame(judge))
	mux.Handle("GET /api/games/{id}/pdn", a.withGame(save))
	mux.Handle("POST /api/games/{id}/hint", a.withGame(hint))

	mux.Handle("POST /api/games/{id}/move", a.change(func(_ *http.Request, g *club.Game, c command) error {
		return g.Move(*c.Version, c.Move)
	}))
	mux.Handle("POST /api/games/{id}/take-back", a.change(func(_ *http.Request, g *club.Game, c command) error {
		return g.TakeBack(*c.Version)
	}))
	mux.Handle("POST /api/games/{id}/resign", a.change(func(_ *http.Request, g *club.Game, c command) error {
		return g.Resign(*c.Version)
	}))
	mux.Handle("POST /api/games/{id}/draw", a.change(func(r *http.Request, g *club.Game, c command) error {
		return g.OfferDraw(r.Context(), *c.Version)
	}))
}

// command is the body of a POST to a game.
type command struct {
	Version *int   `json:"version"`
	Move    string `json:"move"`
}

func readCommand(w http.ResponseWriter, r *http.Request) (c command, err error) {
	if err = readJSON(w, r, &c); err == nil && c.Version == nil {
		err = fmt.Errorf("%w: version is missing", errMalformed)
	}
	return c, err
}

func (a api) withGame(handle func(http.ResponseWriter, *http.Request, *club.Game) error) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		g, err := a.club.Game(r.PathValue("id"))
		if err != nil {
			return err
		}
		return handle(w, r, g)
	}
}

// change returns a route that applies a command and answers with the game.
func (a api) change(apply func(*http.Request, *club.Game, command) error) route {
	return a.withGame(func(w http.ResponseWriter, r *http.Request, g *club.Game) error {
		c, err := readCommand(w, r)
		if err != nil {
			return err
		}
		if err := apply(r, g, c); err != nil {
			return err
		}
		return show(w, r, g)
	})
}

func (a api) start(w http.ResponseWriter, r *http.Request) error {
	var setup club.Setup
	if err := readJSON(w, r, &setup); err != nil {
		return err
	}
	g, err := a.club.Start(setup)
	if err != nil {
		return err
	}
	answer(w, http.StatusCreated, g.View())
	return nil
}

func show(w http.ResponseWriter, _ *http.Request, g *club.Game) error {
	answer(w, http.StatusOK, g.View())
	return nil
}

func hint(w http.ResponseWriter, r *http.Request, g *club.Game) error {
	c, err := readCommand(w, r)
	if err != nil {
		return err
	}
	move, err := g.Hint(r.Context(), *c.Version)
	if err != nil {
		return err
	}
	answer(w, http.StatusOK, map[string]string{"move": move.String()})
	return nil
}

func watch(w http.ResponseWriter, r *http.Request, g *club.Game) error {
	lines := stream{w: w}
	for view := range g.Watch(r.Context()) {
		if lines.send(view); r.Method == http.MethodHead {
			break
		}
	}
	return nil
}

func analyse(w http.ResponseWriter, r *http.Request, g *club.Game) error {
	ply, err := queryNumber(r, "ply", len(g.View().Positions)-1)
	if err != nil {
		return err
	}
	lines := stream{w: w}
	return lines.finish(g.Analyse(r.Context(), ply, func(a club.Analysis) { lines.send(a) }))
}

func judge(w http.ResponseWriter, r *http.Request, g *club.Game) error {
	lines := stream{w: w}
	return lines.finish(g.Review(r.Context(), func(move review.Record) { lines.send(move) }))
}

func save(w http.ResponseWriter, r *http.Request, g *club.Game) (err error) {
	text := g.PDN()
	if r.URL.Query().Has("review") {
		if text, err = g.ReviewedPDN(); err != nil {
			return err
		}
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="kelso-%.6s.pdn"`, r.PathValue("id")))
	_, _ = io.WriteString(w, text) // a client that has left cannot be told
	return nil
}

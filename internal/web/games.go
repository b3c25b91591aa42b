package web

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

// A connection can die unnoticed by either end. A watch with a pulse lets the
// client notice by the silence, and the server by the client's not coming back.
const (
	pulseEvery = 10 * time.Second
	pulseFor   = 30 * time.Second // and up to as long again, so that clients do not all return at once
)

// registerGames adds the routes of one game.
func (s *site) registerGames(mux *http.ServeMux) {
	mux.Handle("GET /api/games/{id}", s.withGame(show))
	mux.Handle("GET /api/games/{id}/watch", s.withGame(watch))
	mux.Handle("GET /api/games/{id}/analysis", s.withGame(s.analyse))
	mux.Handle("GET /api/games/{id}/pdn", s.withGame(save))
	mux.Handle("POST /api/games/{id}/hint", s.withGame(hint))

	for action, apply := range map[string]func(context.Context, *club.Game, command) error{
		"move":      func(_ context.Context, g *club.Game, c command) error { return g.Move(c.Command, c.move) },
		"take-back": func(_ context.Context, g *club.Game, c command) error { return g.TakeBack(c.Command) },
		"resign":    func(_ context.Context, g *club.Game, c command) error { return g.Resign(c.Command, c.color) },
		"draw":      func(ctx context.Context, g *club.Game, c command) error { return g.OfferDraw(ctx, c.Command) },
		"rematch":   func(_ context.Context, g *club.Game, c command) error { return g.OfferRematch(c.Command) },
		"decline":   func(_ context.Context, g *club.Game, c command) error { return g.Decline(c.Command) },
		"abort":     func(_ context.Context, g *club.Game, c command) error { return g.Abort(c.Command) },
		"claim":     func(_ context.Context, g *club.Game, c command) error { return g.Claim(c.Command) },
	} {
		mux.Handle("POST /api/games/{id}/"+action, s.withGame(change(apply)))
	}
}

type gameRoute func(http.ResponseWriter, *http.Request, *club.Game, club.Client) error

func (s *site) withGame(handle gameRoute) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		client, err := s.playerOf(r, r.PathValue("id"))
		if err != nil {
			return err
		}
		return s.club.With(r.PathValue("id"), func(g *club.Game) error { return handle(w, r, g, client) })
	}
}

// command is a POST to a game.
type command struct {
	club.Command
	move, color string
}

func readCommand(w http.ResponseWriter, r *http.Request, client club.Client) (command, error) {
	var body struct {
		Version *int   `json:"version"`
		Move    string `json:"move"`
		Color   string `json:"color"`
	}
	if err := reply.ReadJSON(w, r, maxJSONBytes, &body); err != nil {
		return command{}, err
	}
	if body.Version == nil {
		return command{}, reply.Malformedf("version is missing")
	}
	return command{club.Command{Client: client, Version: *body.Version}, body.Move, body.Color}, nil
}

// change returns a route that applies a command and answers with the game.
func change(apply func(context.Context, *club.Game, command) error) gameRoute {
	return func(w http.ResponseWriter, r *http.Request, g *club.Game, client club.Client) error {
		c, err := readCommand(w, r, client)
		if err != nil {
			return err
		}
		if err := apply(r.Context(), g, c); err != nil {
			return err
		}
		return show(w, r, g, client)
	}
}

func show(w http.ResponseWriter, _ *http.Request, g *club.Game, client club.Client) error {
	reply.JSON(w, http.StatusOK, g.View(client))
	return nil
}

func hint(w http.ResponseWriter, r *http.Request, g *club.Game, client club.Client) error {
	c, err := readCommand(w, r, client)
	if err != nil {
		return err
	}
	move, err := g.Hint(r.Context(), c.Command)
	if err == nil {
		reply.JSON(w, http.StatusOK, map[string]string{"move": move.String()})
	}
	return err
}

func watch(w http.ResponseWriter, r *http.Request, g *club.Game, client club.Client) error {
	ctx, lines := r.Context(), reply.NewStream(w)
	var pulse <-chan time.Time
	if r.URL.Query().Has("pulse") {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, pulseFor+rand.N(pulseFor))
		defer cancel()
		pulse = time.Tick(pulseEvery)
	}
	for view := range g.Watch(ctx, client, pulse) {
		if view == nil {
			lines.Pulse()
		} else if lines.Send(view); r.Method == http.MethodHead {
			break
		}
	}
	return nil
}

func (s *site) analyse(w http.ResponseWriter, r *http.Request, g *club.Game, client club.Client) error {
	ply, err := reply.QueryNumber(r, "ply", len(g.View(client).Positions)-1)
	if err != nil {
		return err
	}
	played, err := g.ForAnalysis(ply)
	if err != nil {
		return err
	}
	return s.analyst.Stream(w, r, played)
}

func save(w http.ResponseWriter, r *http.Request, g *club.Game, _ club.Client) error {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Disposition", fmt.Sprintf(`attachment; filename="kelso-%.6s.pdn"`, r.PathValue("id")))
	_, _ = io.WriteString(w, g.PDN()) // a client that has left cannot be told
	return nil
}

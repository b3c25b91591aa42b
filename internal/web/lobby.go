package web

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"

	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/reply"
)

const (
	maxJSONBytes = 4 << 10
	maxSummaries = 50
)

// registerLobby adds the routes by which people find a game.
func (s *site) registerLobby(mux *http.ServeMux) {
	mux.Handle("GET /api/site", route(s.describe))
	mux.Handle("POST /api/games", route(s.start))
	mux.Handle("POST /api/games/{id}/join", s.withGame(join))
	mux.Handle("POST /api/seek", route(s.seek))
}

func (s *site) describe(w http.ResponseWriter, r *http.Request) error {
	buildsTables, err := s.mayBuildTables(r)
	if err != nil {
		return err
	}
	reply.JSON(w, http.StatusOK, struct {
		URL          string             `json:"url,omitempty"`
		Bots         []club.Bot         `json:"bots"`
		Sought       []club.TimeControl `json:"sought"`
		Endless      bool               `json:"endless,omitempty"`
		BuildsTables bool               `json:"builds_tables,omitempty"`
	}{s.urlFor(r), club.Bots(), s.club.Sought(), s.analyst.Endless != nil, buildsTables})
	return nil
}

// urlFor returns the address that the sender of a request should pass on, or "" if no one else can come.
func (s *site) urlFor(r *http.Request) string {
	host := (&url.URL{Host: r.Host}).Hostname()
	if s.PublicURL != nil || strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback() {
		return s.shareURL
	}
	return "http://" + r.Host + "/"
}

func (s *site) summarise(w http.ResponseWriter, r *http.Request) error {
	ids := strings.Split(r.URL.Query().Get("ids"), ",")
	if len(ids) > maxSummaries {
		return reply.TooLarge(fmt.Sprintf("%d games", maxSummaries))
	}
	summaries := []club.Summary{}
	for _, id := range ids {
		if err := r.Context().Err(); err != nil {
			return err
		}
		err := s.club.With(id, func(g *club.Game) error {
			summaries = append(summaries, g.Summary(s.clients.of(r)))
			return nil
		})
		if err != nil && !errors.Is(err, club.ErrNoGame) {
			return err
		}
	}
	reply.JSON(w, http.StatusOK, summaries)
	return nil
}

func (s *site) start(w http.ResponseWriter, r *http.Request) error {
	var setup club.Setup
	if err := reply.ReadJSON(w, r, maxJSONBytes, &setup); err != nil {
		return err
	}
	client, err := s.playerOf(r, "")
	if err != nil {
		return err
	}
	view, err := s.club.Start(client, setup)
	if err == nil {
		reply.JSON(w, http.StatusCreated, view)
	}
	return err
}

func join(w http.ResponseWriter, r *http.Request, g *club.Game, client club.Client) error {
	var friend struct {
		Name string `json:"name"`
	}
	if err := reply.ReadJSON(w, r, maxJSONBytes, &friend); err != nil {
		return err
	}
	view, err := g.Join(client, friend.Name)
	if err == nil {
		reply.JSON(w, http.StatusOK, view)
	}
	return err
}

func (s *site) seek(w http.ResponseWriter, r *http.Request) error {
	var seek club.Seek
	if err := reply.ReadJSON(w, r, maxJSONBytes, &seek); err != nil {
		return err
	}
	client, err := s.playerOf(r, "")
	if err != nil {
		return err
	}
	view, err := s.club.Seek(r.Context(), client, seek)
	if err == nil {
		reply.JSON(w, http.StatusOK, view)
	}
	return err
}

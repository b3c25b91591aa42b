package web

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web/club"
)

// site is a running server, and a client of it.
type site struct {
	*testing.T
	url string
	// analysisEnded receives when a request for analysis has been dealt with.
	analysisEnded chan struct{}
}

func newSite(t *testing.T) site {
	club := club.NewClub(club.Config{MoveTime: 30 * time.Millisecond, NewEngine: func() (*engine.Engine, error) {
		e := engine.New()
		return e, errors.Join(e.SetOption("Hash", "1"), e.SetOption("EndgamePath", ""))
	}})
	handler, ended := Handler(club, "board.test"), make(chan struct{}, 100)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(w, r)
		if strings.HasSuffix(r.URL.Path, "/analysis") {
			ended <- struct{}{}
		}
	}))
	t.Cleanup(server.Close)
	t.Cleanup(club.Close)
	return site{t, server.URL, ended}
}

func (s site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// send takes a route such as "GET /", and headers as names and values in turn.
func (s site) send(ctx context.Context, route, body string, headers ...string) *http.Response {
	s.Helper()
	method, path, _ := strings.Cut(route, " ")
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, strings.NewReader(body))
	s.must(err)
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	s.must(err)
	s.Cleanup(func() { response.Body.Close() })
	return response
}

// want checks the status and a part of the answer, and returns the whole.
func (s site) want(status int, part, route, body string, headers ...string) string {
	s.Helper()
	response := s.send(s.Context(), route, body, headers...)
	text, err := io.ReadAll(response.Body)
	s.must(err)
	if response.StatusCode != status || !strings.Contains(string(text), part) {
		s.Errorf("%s %.60s %v: got %d %.300s, want %d with %q", route, body, headers, response.StatusCode, text, status, part)
	}
	return string(text)
}

// create returns a new game's address.
func (s site) create(route, body string) string {
	s.Helper()
	var view club.View
	s.must(json.Unmarshal([]byte(s.want(http.StatusCreated, `"id"`, route, body)), &view))
	return "/api/games/" + view.ID
}

func (s site) awaitEndOfAnalysis() {
	s.Helper()
	select {
	case <-s.analysisEnded:
	case <-time.After(30 * time.Second): // half of what an analysis lasts if nothing stops it
		s.Fatal("the analysis goes on")
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	s := newSite(t)
	game := s.create("POST /api/games", `{"opponent": "human", "fen": "B:W14,15,22,23:B10,1"}`)
	before := s.want(200, "", "GET "+game, "")
	for _, c := range []struct {
		action, body string
		status       int
		text         string
	}{
		{"move", `{"version": 1, "move": "1-5"}`, 422, "must capture"},
		{"move", `{"version": 1, "move": "10x26"}`, 422, "10x17x26 or 10x19x26"},
		{"move", `{"version": 1, "move": "10x17"}`, 422, "unfinished capture"},
		{"move", `{"version": 1}`, 422, "is not a move"},
		{"move", `{"version": 0, "move": "10x17x26"}`, 409, "has changed"},
		{"move", `{"move": "10x17x26"}`, 400, "version is missing"},
		{"move", `{"version": "1", "move": "10x17x26"}`, 400, "version cannot be the string"},
		{"move", `{"version": 1, "mvoe": "10x17x26"}`, 400, "mvoe"},
		{"move", `{"version": 1, "move": "10x17x26"} x`, 400, "one JSON object"},
		{"move", `{"version": 1, "move": "10x17x26"}` + strings.Repeat(" ", maxJSONBytes), 413, "4 KiB"},
		{"resign", ``, 400, "one JSON object"},
		{"resign", `null`, 400, "one JSON object"},
		{"resign", `{"version": 2}`, 409, "has changed"},
		{"draw", `{"version": 2}`, 409, "has changed"},
		{"take-back", `{"version": 1}`, 422, "no move to take back"},
	} {
		s.want(c.status, c.text, "POST "+game+"/"+c.action, c.body)
	}
	s.want(405, "", "GET "+game+"/resign", "")
	s.want(422, "from 0 to 0", "GET "+game+"/analysis?ply=1", "")
	s.want(400, "whole number", "GET "+game+"/analysis?ply=x", "")
	s.want(404, "no such game", "GET /api/games/guess", "")
	if after := s.want(200, "", "GET "+game, ""); after != before {
		t.Errorf("the game changed from %s to %s", before, after)
	}
}

func TestForeignHostAndOriginAreRefused(t *testing.T) {
	s := newSite(t)
	game := s.create("POST /api/games", `{}`)
	for _, host := range []string{"other.test", "localhost.other.test", "127.0.0.1.other.test", "192.0.2.1:80"} {
		s.want(403, "not this server", "GET /", "", "Host", host)
		s.want(403, "not this server", "POST "+game+"/resign", `{"version": 1}`, "Host", host, "Origin", "http://"+host)
	}
	for _, origin := range []string{"http://other.test", "null", "http://127.0.0.1:1", s.url + ".other.test"} {
		s.want(403, "another origin", "POST "+game+"/resign", `{"version": 1}`, "Origin", origin)
		s.want(403, "another origin", "GET "+game, "", "Origin", origin)
	}
	s.want(403, "another origin", "GET "+game+"/analysis", "", "Sec-Fetch-Site", "cross-site")
	s.want(200, "<title>Kelso", "GET /", "", "Sec-Fetch-Site", "cross-site")
	for _, host := range []string{"localhost:9", "[::1]:9", "127.0.0.1", "BOARD.test:9"} {
		s.want(200, `"version":1,`, "GET "+game, "", "Host", host, "Origin", "http://"+host)
	}
}

func TestWatchTellsOfTheEnginesReply(t *testing.T) {
	s := newSite(t)
	game := s.create("POST /api/games", `{"level": 1}`)
	lines := json.NewDecoder(s.send(t.Context(), "GET "+game+"/watch", "").Body)
	s.want(200, `"move":"11-15"`, "POST "+game+"/move", `{"version": 1, "move": "11-15"}`)
	var view club.View
	for view.Version < 3 {
		s.must(lines.Decode(&view))
	}
	if len(view.Positions) != 3 || view.Turn != "black" || len(view.Routes) == 0 {
		t.Errorf("view %+v", view)
	}
}

func TestLeavingStopsAnalysis(t *testing.T) {
	s := newSite(t)
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	line, err := bufio.NewReader(s.send(ctx, "GET "+s.create("POST /api/games", `{}`)+"/analysis", "").Body).ReadString('\n')
	s.must(err)
	if got := strings.Count(line, `"pv"`); got != 3 {
		t.Errorf("%d lines in %s", got, line)
	}
	leave()
	s.awaitEndOfAnalysis()
}

func TestPDNRoutes(t *testing.T) {
	s := newSite(t)
	const games = "[Black \"Ren\xe9\"]\n[White \"Bo\"]\n[Result \"0-1\"]\n1. 11-15 *\n\n[Event \"Bad\"]\n1. 11-19 *\n\n[Event \"Third\"]\n1. 9-14 22-18 *\n"
	s.want(200, `[{"game":1,"title":"René – Bo, 0-1"},{"game":2,"title":"Unreadable","error":"`, "POST /api/pdn/list", games)
	s.want(200, "1. 9-14 22-18", "GET "+s.create("POST /api/pdn/load?game=3", games)+"/pdn", "")
	s.want(422, "illegal move 11", "POST /api/pdn/load?game=2", games)
	s.want(422, "no game 4: the text holds 3", "POST /api/pdn/load?game=4", games)
	s.want(422, "no game", "POST /api/pdn/list", "")
	s.want(413, "32 MiB", "POST /api/pdn/list", strings.Repeat(" ", maxPDNBytes+1))
}

func TestServeEndsItsStreamsWithItsContext(t *testing.T) {
	listener, err := Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	url, shared := URLs(listener)
	if len(shared) > 0 {
		t.Errorf("a loopback server is shared as %v", shared)
	}
	club := club.NewClub(club.Config{})
	defer club.Close()
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- Serve(ctx, listener, Handler(club, "")) }()

	s := site{T: t, url: strings.TrimSuffix(url, "/")}
	watch := s.send(t.Context(), "GET "+s.create("POST /api/games", `{}`)+"/watch", "")
	stop()
	s.must(<-done)
	_, _ = io.Copy(io.Discard, watch.Body) // returns only when the stream has ended
}

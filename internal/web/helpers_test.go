package web_test

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/webtest"
)

// site is a running server, and a client of it.
type site struct {
	*testing.T
	*webtest.Site
	log *logBuffer
}

type logBuffer struct {
	sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(line []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.text.Write(line)
}

func (b *logBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.text.String()
}

func newSite(t *testing.T, adjust ...func(*web.Config)) site {
	log := &logBuffer{}
	return site{t, webtest.NewSite(t, append(adjust, func(c *web.Config) {
		c.Hostname = "board.test"
		c.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	})...), log}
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
	request, err := http.NewRequestWithContext(ctx, method, s.URL+path, strings.NewReader(body))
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

// view is want for an answer that is a game.
func (s site) view(status int, route, body string, headers ...string) (view club.View) {
	s.Helper()
	s.must(json.Unmarshal([]byte(s.want(status, `"id"`, route, body, headers...)), &view))
	return view
}

// create returns a new game's address.
func (s site) create(body string) string {
	s.Helper()
	return "/api/games/" + s.view(http.StatusCreated, "POST /api/games", body).ID
}

// longAnalysis makes one last a minute if nothing stops it, which is twice what await waits.
func longAnalysis(c *web.Config) { c.Club.MoveTime = 2 * time.Second }

func (s site) await(what string, met func() bool) {
	s.Helper()
	for deadline := time.Now().Add(30 * time.Second); !met(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatal("waited in vain for " + what)
		}
	}
}

func (s site) awaitEndOfAnalysis() {
	s.Helper()
	s.await("the analysis to end", func() bool { return strings.Contains(s.log.String(), "/analysis") })
}

func (s site) awaitSought(clocks string) {
	s.Helper()
	s.await("seekers of "+clocks, func() bool { return strings.Contains(s.want(200, "", "GET /api/site", ""), `"sought":`+clocks) })
}

package study

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/limit"
	"github.com/kelso-checkers/kelso/internal/web/live"
)

type memoryStore map[string][]byte

func (m memoryStore) Get(id string) ([]byte, error) { return m[id], nil }

func (m memoryStore) Put(id string, data []byte) error {
	m[id] = data
	return nil
}

// noLists leaves studies to their tokens.
type noLists struct{}

func (noLists) Add(*http.Request, string) error { return nil }
func (noLists) Has(*http.Request, string) bool  { return false }

type noLimits struct{}

func (noLimits) Store(*http.Request, int) error { return nil }
func (noLimits) Load(*http.Request, int) error  { return nil }

func newEngine() (*engine.Engine, error) {
	e := engine.New()
	return e, errors.Join(e.SetOption("Hash", "1"), e.SetOption("EndgamePath", ""))
}

func lendEngine(r *http.Request, _ string, lines int, _ limit.Span, use func(context.Context, *engine.Engine) error) error {
	e, err := newEngine()
	if err != nil {
		return err
	}
	defer e.Close()
	return errors.Join(e.SetOption("MultiPV", strconv.Itoa(lines)), use(r.Context(), e))
}

// client calls the routes of a service of its own.
type client struct {
	testing.TB
	service *Service
	store   memoryStore
	mux     *http.ServeMux
}

func newClient(t testing.TB) *client {
	c := &client{TB: t, store: memoryStore{}, mux: http.NewServeMux()}
	c.service = New(Config{
		Store: c.store, Lists: noLists{}, Limits: noLimits{}, NewEngine: newEngine,
		Analyst: live.Analyst{Adviser: lendEngine, MoveTime: 10 * time.Millisecond},
		Game:    func(*http.Request, string) (*pdn.Game, error) { return readOne("11-15 *") },
	})
	t.Cleanup(c.service.Close)
	c.service.Register(c.mux)
	return c
}

// send takes a request such as "GET /study". A body that is not bytes is sent as JSON.
func (c *client) send(request, token string, body any) *httptest.ResponseRecorder {
	content, ok := body.([]byte)
	if !ok {
		content, _ = json.Marshal(body)
	}
	method, path, _ := strings.Cut(request, " ")
	r := httptest.NewRequestWithContext(c.Context(), method, path, bytes.NewReader(content))
	r.Header.Set("Authorization", "Bearer "+token)
	w := httptest.NewRecorder()
	c.mux.ServeHTTP(w, r)
	return w
}

// call returns the last line of an answer that must succeed.
func call[T any](c *client, request, token string, body any) (answer T) {
	c.Helper()
	w := c.send(request, token, body)
	lines := strings.Split(strings.TrimSpace(w.Body.String()), "\n")
	last := lines[len(lines)-1]
	if err := json.Unmarshal([]byte(last), &answer); err != nil || w.Code >= 300 || strings.HasPrefix(last, `{"error"`) {
		c.Fatalf("%s: got %d %s and %v", request, w.Code, last, err)
	}
	return answer
}

func (c *client) refused(request, token string, body any, status int, words string) {
	c.Helper()
	if w := c.send(request, token, body); w.Code != status || !strings.Contains(w.Body.String(), words) {
		c.Errorf("%s: got %d %.200s, want %d with %q", request, w.Code, w.Body, status, words)
	}
}

func (c *client) create(text string) view {
	c.Helper()
	return call[view](c, "POST /api/studies", "", source{PDN: text})
}

// edit makes a change, and brings v up to date.
func (c *client) edit(v *view, e edit) {
	c.Helper()
	token := v.Token
	e.Version = &v.Version
	*v = call[view](c, "POST /api/studies/"+v.ID+"/edit", token, e)
	v.Token = token
}

func (c *client) upload(text string) gameList {
	c.Helper()
	return call[gameList](c, "POST /api/collections", "", []byte(text))
}

func (c *client) saved(id string) string {
	return c.send("GET /api/studies/"+id+"/pdn", "", nil).Body.String()
}

// moveText returns a game's moves and notes on one line.
func moveText(t *testing.T, text string) string {
	t.Helper()
	game, err := readOne(text)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(game.Main.Text(int(game.Start.Turn()))), " ")
}

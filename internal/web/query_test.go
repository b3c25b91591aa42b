package web_test

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/webtest"
)

const (
	queryRoute = "POST /api/query"
	rulesQuery = `{"op":"position"}`
)

func TestAQueryIsAnsweredAndStoresNothing(t *testing.T) {
	s := newSite(t)
	stored := func() (all string) {
		files, _ := filepath.Glob(filepath.Join(s.Folder(), "*.db"))
		for _, name := range files {
			data, err := os.ReadFile(name)
			s.must(err)
			all += string(data)
		}
		return all
	}
	before := stored()
	s.want(200, `{"id":"a","turn":"black","legal":["15x22"]`, queryRoute, `{"id":"a","op":"position","moves":["11-15","22-18"]}`)
	s.want(200, `"bestmove":"15x22"`, queryRoute, `{"op":"move","moves":["11-15","22-18"],"level":2}`)
	s.want(200, `"result":"win"`, queryRoute, "{\n"+`"op":"analyze","fen":"W:W19,27,31:B5,12,17","nodes":30000}`)
	s.want(400, `{"id":"b","error":"level: must be`, queryRoute, `{"id":"b","op":"move","level":9}`)
	s.want(400, "closing its connection", queryRoute, `{"op":"cancel"}`)
	s.want(400, "time_ms: the site's limit is 30000", queryRoute, `{"op":"move","time_ms":30001}`)
	s.want(413, "256 KiB", queryRoute, rulesQuery+strings.Repeat(" ", 256<<10))
	if before == "" || stored() != before {
		t.Errorf("the store of %d bytes has changed", len(before))
	}
}

func TestAQueryTakesOneOfTheClubsEnginesAndLeavesItsOptions(t *testing.T) {
	made := make(chan *engine.Engine, 8)
	options := map[string]string{"Hash": "2", "Threads": "2", "Seed": "7"}
	s := newSite(t, func(c *web.Config) {
		c.Club.NewEngine = func() (*engine.Engine, error) {
			e, err := webtest.NewEngine()
			for name, value := range options {
				err = errors.Join(err, e.SetOption(name, value))
			}
			made <- e
			return e, err
		}
	})
	<-made // the site reads its options from one as it opens
	s.want(200, "bestmove", queryRoute, `{"op":"move","seed":3,"nodes":100}`)
	if len(made) != 1 {
		t.Fatalf("%d engines were made", len(made))
	}
	e := <-made
	for name, want := range options {
		if got, _ := e.Option(name); got != want {
			t.Errorf("%s was left at %s, not %s", name, got, want)
		}
	}
}

func TestHangingUpEndsAQuery(t *testing.T) {
	ctx, hangUp := context.WithCancel(t.Context())
	var made atomic.Int32
	s := newSite(t, func(c *web.Config) {
		c.Club.NewEngine = func() (*engine.Engine, error) {
			if made.Add(1) > 1 { // the first is made as the site opens
				hangUp()
			}
			return webtest.NewEngine()
		}
	})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.URL+"/api/query", strings.NewReader(`{"op":"analyze","depth":999}`))
	s.must(err)
	if _, err := http.DefaultClient.Do(request); err == nil {
		t.Fatal("the search ended by itself")
	}
	s.await("the search to end", func() bool { return strings.Contains(s.log.String(), "/api/query") })
	if strings.Contains(s.log.String(), "status=200") {
		t.Errorf("it ran to the site's limit: %s", s.log)
	}
}

func TestQueriesCountAgainstAClientsLimits(t *testing.T) {
	s := newSite(t, func(c *web.Config) { c.LimitScale = 0.0005 }) // 0.9 s of engine time
	s.want(200, "bestmove", queryRoute, `{"op":"analyze","time_ms":1200}`)
	s.want(429, "engine time", queryRoute, `{"op":"analyze","nodes":1}`)
}

func TestOnlyTheQueryRouteOpensToANamedOrigin(t *testing.T) {
	const friend, stranger = "https://friend.test", "https://stranger.test"
	newSite(t).want(403, "--allow-origin", queryRoute, rulesQuery, "Origin", friend)

	for _, given := range []string{"https://Friend.test:443/", "*"} {
		origin, err := web.ParseOrigin(given)
		s := newSite(t, func(c *web.Config) { c.QueryOrigins = []string{origin} })
		s.must(err)
		for route, status := range map[string]int{"OPTIONS /api/query": 204, queryRoute: 200, "POST /api/games": 403, "GET /api/site": 403} {
			response := s.send(t.Context(), route, rulesQuery, "Origin", friend)
			readable := response.Header.Get("Access-Control-Allow-Origin") == friend
			if response.StatusCode != status || readable != (status != 403) || len(response.Cookies()) > 0 {
				t.Errorf("%s for %s: %d %v", route, given, response.StatusCode, response.Header)
			}
		}
		if given != "*" {
			s.want(403, "another origin", queryRoute, rulesQuery, "Origin", stranger)
		}
	}
	for _, bad := range []string{"friend.test", "https://friend.test/page", "https://*.friend.test", "null"} {
		if origin, err := web.ParseOrigin(bad); err == nil {
			t.Errorf("%s was taken as %s", bad, origin)
		}
	}
}

package web_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tabletest"
	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/tables"
	"github.com/kelso-checkers/kelso/internal/web/webtest"
)

const starterCookie = "kelso=AAAAAAAAAAAAAAAAAAAAAAAAAA"

// newTableSite returns a site whose starter has starterCookie.
func newTableSite(t *testing.T, dir string, build tables.Build, adjust ...func(*web.Config)) site {
	starter := web.NewStarter()
	s := newSite(t, append([]func(*web.Config){webtest.WithTables(dir), func(c *web.Config) { c.Starter, c.BuildTables = starter, build }}, adjust...)...)
	s.want(200, "", "GET "+starter.Link("/"), "", "Cookie", starterCookie)
	return s
}

func (s site) wantAsStarter(status int, part, route, body string) string {
	s.Helper()
	return s.want(status, part, route, body, "Cookie", starterCookie)
}

func (s site) awaitTables(part string) {
	s.Helper()
	s.await(part, func() bool { return strings.Contains(s.wantAsStarter(200, "", "GET /api/tables", ""), part) })
}

func TestOnlyTheStarterOfPlayBuildsTables(t *testing.T) {
	s := newTableSite(t, t.TempDir(), func(context.Context, string, int, func(tables.Progress)) error {
		t.Error("a build began")
		return nil
	})
	routes := []string{"GET /api/tables", "POST /api/tables/build", "POST /api/tables/pause"}
	s.wantAsStarter(200, `"builds_tables":true`, "GET /api/site", "")
	for _, route := range routes {
		s.want(http.StatusForbidden, "only the person who started", route, `{"pieces": 6}`)
	}
	for _, body := range []string{`{}`, `{"pieces": 5}`, `{"pieces": 9}`} {
		s.wantAsStarter(422, "from 6 to 8", "POST /api/tables/build", body)
	}
	offered := s.want(200, "", "GET /api/site", "")

	s.Stop()
	s.Start(func(c *web.Config) { c.Starter = nil }) // kelso serve, on the same store
	for _, route := range routes {
		s.wantAsStarter(http.StatusNotFound, "", route, `{"pieces": 6}`)
	}
	if offered += s.wantAsStarter(200, "", "GET /api/site", ""); strings.Contains(offered, "builds_tables") {
		t.Errorf("the button is offered: %s", offered)
	}
}

func TestABuildIsPausedFailsAndGoesOn(t *testing.T) {
	outcomes := make(chan error)
	s := newTableSite(t, t.TempDir(), func(ctx context.Context, _ string, _ int, report func(tables.Progress)) error {
		report(tables.Progress{Done: 0.25, LeftMS: 9000})
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-outcomes:
			return err
		}
	})
	s.wantAsStarter(200, `{"pieces":7,"cost":"about `, "GET /api/tables", "")
	s.wantAsStarter(200, `"running":true`, "POST /api/tables/build", `{"pieces": 7}`)
	s.awaitTables(`"done":0.25,"left_ms":9000`)
	s.wantAsStarter(http.StatusConflict, "pause that first", "POST /api/tables/build", `{"pieces": 8}`)
	s.wantAsStarter(200, `"build":{"pieces":7,"running":false,"done":0.25,"left_ms":9000}`, "POST /api/tables/pause", "")

	s.wantAsStarter(200, `"running":true`, "POST /api/tables/build", `{"pieces": 7}`)
	outcomes <- errors.New("the disk is full")
	s.awaitTables(`"running":false,"done":0.25,"left_ms":9000,"error":"the disk is full"`)
	// The server's end stops this one.
	s.wantAsStarter(200, `"running":true`, "POST /api/tables/build", `{"pieces": 7}`)
}

func TestEnginesAreRenewedWhenTheFolderGrows(t *testing.T) {
	var made atomic.Int32
	dir := t.TempDir()
	s := newTableSite(t, dir, tables.InThisProcess, func(c *web.Config) {
		newEngine := c.Club.NewEngine
		c.Club.NewEngine = func() (*engine.Engine, error) {
			made.Add(1)
			return newEngine()
		}
	})
	// enginesMade counts those that Orion's move and a hint need.
	enginesMade := func() int32 {
		before, game := made.Load(), s.create(`{"level": 8, "color": "white"}`)
		s.await("Orion's move", func() bool { return s.view(200, "GET "+game, "").Version == 2 })
		s.want(200, `"move"`, "POST "+game+"/hint", `{"version": 2}`)
		return made.Load() - before
	}
	first, again := enginesMade(), enginesMade()
	tabletest.Pretend(t, dir, index.NewScope(6, true)) // as if by the command
	s.wantAsStarter(200, `{"pieces":6,"folder"`, "GET /api/tables", "")
	if grown := enginesMade(); first != 2 || again != 0 || grown != 2 {
		t.Errorf("%d engines were made, then %d, and %d for the new tables", first, again, grown)
	}
}

func TestThePageBuildsInTheHomeWhenGivenTheCacheFolder(t *testing.T) {
	tabletest.NewUser(t)
	folders := make(chan string, 1)
	s := newTableSite(t, store.CacheDir(), func(_ context.Context, dir string, _ int, _ func(tables.Progress)) error {
		folders <- dir
		return nil
	})
	s.wantAsStarter(200, "", "POST /api/tables/build", `{"pieces": 6}`)
	if got := <-folders; got != store.DefaultDir() {
		t.Errorf("the tables go in %s", got)
	}
}

func TestAdviceOnTablesNamesTheCommandAndNoPath(t *testing.T) {
	dir := t.TempDir()
	s := newSite(t, webtest.WithTables(dir))
	for fen, want := range map[string]string{
		"B:W29-31:B1-4":       `"command":"kelso endgame build --pieces 7 --balanced --dir FOLDER"`,
		"B:W29-32:B1-5":       "8 pieces would very likely help",
		"B:W31,32:B1-3":       "",
		"B:W21-32:B1-12":      "",
		"B:W15,31,32:B1,2,10": "", // the capture leads into the tables
	} {
		study := s.view(201, "POST /api/studies", `{"pdn": "`+fen+`"}`).ID
		got := s.want(200, want, "GET /api/studies/"+study+"/facts", "")
		if strings.Contains(got, "advice") != (want != "") || strings.Contains(got, dir) {
			t.Errorf("%s: got %s", fen, got)
		}
	}
}

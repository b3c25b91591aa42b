//go:build integration

package study_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/browsertest"
	"github.com/kelso-checkers/kelso/internal/web/tables"
	"github.com/kelso-checkers/kelso/internal/web/webtest"
)

// buildOneStep is a real build that stands still after its first step, so that it cannot end before it is stopped.
func buildOneStep(ctx context.Context, dir string, pieces int, report func(tables.Progress)) error {
	return tables.InThisProcess(ctx, dir, pieces, func(p tables.Progress) {
		report(p)
		<-ctx.Done()
	})
}

// buildKings really builds the tables of three kings a side, which lead to no others of six pieces.
// The rest would take most of a minute, so empty files stand for them. Nothing opens those.
func buildKings(ctx context.Context, dir string, pieces int, report func(tables.Progress)) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	err := tables.InThisProcess(ctx, dir, pieces, func(p tables.Progress) {
		report(p)
		if _, err := os.Stat(filepath.Join(dir, "3k0m-3k0m.wld")); err == nil {
			stop()
		}
	})
	if !errors.Is(err, context.Canceled) {
		return err
	}
	for _, id := range tablefile.TablesOf(index.Splits(pieces)...) {
		file, err := os.OpenFile(filepath.Join(dir, id.FileName()), os.O_CREATE|os.O_RDONLY, 0o644)
		if err != nil {
			return err
		}
		file.Close()
	}
	return nil
}

func TestTablesBuiltFromThePageTurnAnEstimateIntoAProof(t *testing.T) {
	const (
		fen = "B:WK29,K30,K31:BK2,K3,K4"
		six = `#table-sizes [value="6"]`
	)
	browser, starter := browsertest.Chromium(t), web.NewStarter()
	site := webtest.NewSite(t, webtest.WithTables(t.TempDir()), func(c *web.Config) { c.Starter, c.BuildTables = starter, buildOneStep })
	b := tab{browser.Open(t, starter.Link(site.URL+"/")), browser, site}
	b.Refusals = 1000 // the page asks a stopped server every second
	b.Viewport(1366, 650)
	b.AwaitText("#open-tables", "Endgame tables")
	b.Navigate(site.URL + "/study?fen=" + fen)
	b.Click("#analyse")
	b.AwaitText("#verdict.estimate", "draw")
	b.AwaitText("#advice", "tables of 6 pieces would settle this position. Building them takes about")

	visitor := b.visitor()
	visitor.AwaitText("#advice-how", "kelso endgame build --pieces 6")
	visitor.mustHide("Build tables")
	visitor.Click("#dismiss-advice")
	visitor.Reload()
	visitor.Await(`document.querySelector(".board[data-fen]") && !document.getElementById("tables").inert`)
	visitor.mustHide("would settle")
	visitor.Close()

	b.Await(`getComputedStyle(document.getElementById("advice")).visibility === "visible"`)
	b.Click("#open-tables")
	b.AwaitText("#table-cost-6", "MB of disk")
	b.Click(six)
	b.AwaitText("#table-pace", "left")
	b.Click(six)
	b.AwaitText("#table-news", "Paused")
	b.Click(six)
	b.AwaitText("#table-pace", "left")

	site.Stop()
	b.AwaitText("#table-news", "If it was stopped, so was the build")
	site.Start(func(c *web.Config) { c.Starter, c.BuildTables = web.NewStarter(), buildKings })
	b.AwaitText("#table-news", "The tables of 6 pieces were begun")
	b.Reload() // so that an engine of this run has the estimate in its memory
	b.AwaitText("#verdict.estimate", "draw")
	b.Await(`getComputedStyle(document.getElementById("advice")).visibility === "visible"`)
	b.Click("#open-tables")
	b.AwaitText(six, "Resume")
	b.Click(six)
	b.AwaitText("#table-cost-6", "in use")
	b.Click("#table-close")
	b.AwaitText("#verdict", "Proven: a draw")
	b.AwaitText("#tables", "draws")
	b.mustHide("would settle")
	answer := b.value(`fetch("/api/query", {method: "POST", body: JSON.stringify({id: "", op: "analyze", fen: "` + fen + `", depth: 2})})
		.then(r => r.json()).then(found => found.result ?? JSON.stringify(found))`)
	if answer != "draw" {
		t.Errorf("a query gets %s", answer)
	}
}

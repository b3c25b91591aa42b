//go:build integration

package study_test

import (
	"context"
	"testing"

	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/browsertest"
	"github.com/kelso-checkers/kelso/internal/web/tables"
	"github.com/kelso-checkers/kelso/internal/web/webtest"
)

// buildUntil is a real build that stands still at a share of its work, so that it cannot end before it is stopped.
func buildUntil(share float64) tables.Build {
	return func(ctx context.Context, dir string, pieces int, report func(tables.Progress)) error {
		return tables.InThisProcess(ctx, dir, pieces, func(p tables.Progress) {
			if report(p); p.Done >= share {
				<-ctx.Done()
			}
		})
	}
}

func TestTablesBuiltFromThePageTurnAnEstimateIntoAProof(t *testing.T) {
	const (
		fen = "B:W29,30,31:B1,2,3"
		six = `#table-sizes [value="6"]`
	)
	browser, starter := browsertest.Chromium(t), web.NewStarter()
	site := webtest.NewSite(t, webtest.WithTables(t.TempDir()), func(c *web.Config) { c.Starter, c.BuildTables = starter, buildUntil(0.01) })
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
	site.Start(func(c *web.Config) { c.Starter, c.BuildTables = web.NewStarter(), tables.InThisProcess })
	b.AwaitText("#table-news", "The tables of 6 pieces were begun")
	b.Reload() // so that an engine of this run has the estimate in its memory
	b.AwaitText("#verdict.estimate", "draw")
	b.Await(`getComputedStyle(document.getElementById("advice")).visibility === "visible"`)
	b.Click("#open-tables")
	b.AwaitText(six, "Resume")
	b.Click(six)
	// A slow machine may take longer than one wait allows, but must move on within each.
	for b.value(`document.getElementById("table-cost-6").textContent`) != "in use" {
		const state = `document.getElementById("table-builder").innerText`
		b.Await(state+` !== %q || document.getElementById("table-cost-6").textContent === "in use"`, b.value(state))
	}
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

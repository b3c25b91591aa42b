//go:build integration

package study_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/browsertest"
	"github.com/kelso-checkers/kelso/internal/web/webtest"
)

// tab is the study page in a browser, with a site of its own.
type tab struct {
	*browsertest.Tab
	browser *browsertest.Browser
	site    *webtest.Site
}

func openStudy(t *testing.T, browser *browsertest.Browser) tab {
	t.Helper()
	site := webtest.NewSite(t)
	b := tab{browser.Open(t, site.URL+"/study"), browser, site}
	b.Viewport(1366, 650)
	b.AwaitText("#status", "Black to move")
	return b
}

// visitor opens this tab's address in another person's browser.
func (b tab) visitor() tab {
	b.Helper()
	other := tab{b.browser.Open(b.T, b.value("location.href")), b.browser, b.site}
	other.Viewport(1366, 650)
	return other
}

func (b tab) value(expression string) string {
	b.Helper()
	return browsertest.Eval[string](b.Tab, "%s", expression)
}

// opensStudy does something that must bring up another study.
func (b tab) opensStudy(do func()) {
	b.Helper()
	before := b.value("location.pathname")
	do()
	b.Await(`location.pathname !== %q && !document.querySelector("dialog[open]")`, before)
}

func (b tab) load(text string) {
	b.Helper()
	b.opensStudy(func() {
		b.Click("#open-load")
		b.Fill("#load-text", text)
		b.Click("#load-pasted")
	})
}

// choose picks a file with that content in the open Load dialog.
func (b tab) choose(content string) {
	b.Helper()
	file := filepath.Join(b.TempDir(), "club.pdn")
	if err := os.WriteFile(file, []byte(content), 0o644); err != nil {
		b.Fatal(err)
	}
	b.Upload("#load-file", file)
}

func (b tab) openGame(number int) {
	b.Helper()
	b.Await(`!document.getElementById("load-games").inert`)
	b.opensStudy(func() { b.Click(fmt.Sprintf(`#load-games [data-number="%d"]`, number)) })
}

// saveWith presses a button, and returns the file that the browser is given to download.
func (b tab) saveWith(button string) string {
	b.Helper()
	b.value(`(window.saved = undefined, HTMLAnchorElement.prototype.click = function () { window.saved = this.href }, "")`)
	b.Click(button)
	b.Await("window.saved")
	return b.value("fetch(window.saved).then(r => r.text())")
}

// awaitStored waits for the server to hold these moves and notes at the tab's address.
func (b tab) awaitStored(moves string) {
	b.Helper()
	b.Await(`await fetch("/api" + location.pathname + "/pdn").then(r => r.text()).then(pdn =>
		pdn.slice(pdn.indexOf("]\n\n") + 1).replace(/\d+\.+ |\*|\{\}/g, "").trim().replace(/\s+/g, " ") === %q)`, moves)
}

func (b tab) goTo(id string) {
	b.Helper()
	b.Click(fmt.Sprintf(`#tree [data-id=%q]`, id))
	b.awaitNode(id)
}

func (b tab) awaitNode(id string) {
	b.Helper()
	b.Await(`document.querySelector("#tree [aria-current]")?.dataset.id === %q`, id)
}

// awaitMoves waits for the board to show the position after moves from the usual start.
func (b tab) awaitMoves(moves string) {
	b.Helper()
	played := board.NewGame(board.Start())
	if err := pdn.PlayMoves(played, moves); err != nil {
		b.Fatal(err)
	}
	b.AwaitPosition(played.Position().String())
}

// awaitInView waits for elements to be wholly in the window and uncovered, with no scrolling of the page.
func (b tab) awaitInView(selectors ...string) {
	b.Helper()
	b.Await(`document.documentElement.scrollWidth <= innerWidth && document.documentElement.scrollHeight <= innerHeight`)
	for _, selector := range selectors {
		b.Await(`(e => {
			const {left, right, top, bottom} = e.getBoundingClientRect(), x = (left + right) / 2;
			return left >= 0 && right <= innerWidth && [top + 2, bottom - 2].every(y => e.contains(document.elementFromPoint(x, y)));
		})(document.querySelector(%q))`, selector)
	}
}

func (b tab) mustHide(texts ...string) {
	b.Helper()
	page := b.value("document.body.innerText")
	for _, text := range texts {
		if strings.Contains(page, text) {
			b.Errorf("the page shows %q:\n%s", text, page)
		}
	}
}

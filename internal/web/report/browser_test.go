//go:build integration

package report

import (
	"path/filepath"
	"testing"

	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

func TestPageInABrowser(t *testing.T) {
	browser := browsertest.Chromium(t)
	page := "file://" + filepath.ToSlash(writePage(t))
	const start, afterBlunder = "W:W19,27,31:B5,12,17", "B:W24,31:B5,17,19"

	t.Run("the author's notes are shown and stepped, as text", func(t *testing.T) {
		b := browser.Open(t, page)
		b.AwaitText("#title", markup)
		b.AwaitText("#refusals", "illegal move")
		b.Await(`[...document.querySelectorAll("#tree p")].filter(p => /^(First|Second) paragraph/.test(p.textContent)).length === 2`)
		b.AwaitText(`[data-id="1"]`, "19-16!")
		b.Press(browsertest.Right + browsertest.Down)
		b.AwaitPosition("B:W19,23,31:B5,12,17")
		b.AwaitText("#status", "after 1... 27-23?!")
		b.Press(browsertest.Right)
		b.AwaitPosition("W:W19,23,31:B9,12,17")
		b.AwaitText(".line .comment", markup)
		b.Await(`!document.getElementById("injected")`)
		b.Await(`performance.getEntriesByType("resource").every(r => r.name.startsWith("data:"))`)
	})

	t.Run("the losing move is a link, and there is a way back from the better line", func(t *testing.T) {
		b := browser.Open(t, page)
		b.Click("#review .summary button")
		b.AwaitPosition(afterBlunder)
		b.AwaitText(".verdict", "a blunder, the losing move")
		b.AwaitText("#status", "draw")
		b.Click(`[data-id="3.1.1"]`)
		b.Click("#next")
		b.AwaitPosition("W:W31:B5,17,26")
		b.Click("#main-line")
		b.AwaitPosition(afterBlunder)
	})

	t.Run("a problem says whose move it is, and Back keeps the list and the board in step", func(t *testing.T) {
		b := browser.Open(t, page)
		b.AwaitPosition(start)
		b.Click(`[data-id="3"]`)
		browsertest.Eval[any](b, `document.getElementById("games").focus()`)
		b.Press(browsertest.Down)
		b.AwaitText("#status", "White to play and win")
		b.Reload()
		b.AwaitText("#title", "A problem")
		b.Await(`document.getElementById("games").selectedIndex === 1`)
		browsertest.Eval[any](b, `history.back()`)
		b.AwaitPosition(afterBlunder)
		b.Await(`document.getElementById("games").selectedIndex === 0`)
	})

	t.Run("a phone shows the board and the words on the move together", func(t *testing.T) {
		b := browser.Open(t, page)
		b.Phone(375, 553)
		b.Tap("#review .summary button")
		b.AwaitPosition(afterBlunder)
		b.Await(`[".board", ".verdict:has(.blunder)", "#next"].every(selector => {
			const e = document.querySelector(selector), {x, y, width, height} = e.getBoundingClientRect();
			return [y + 2, y + height - 2].every(y => e.contains(document.elementFromPoint(x + width / 2, y)));
		})`)
	})
}

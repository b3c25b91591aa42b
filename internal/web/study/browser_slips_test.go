//go:build integration

package study_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/browsertest"
	"github.com/kelso-checkers/kelso/internal/web/webtest"
)

func TestNothingIsLostToASlip(t *testing.T) {
	browser := browsertest.Chromium(t)
	for name, run := range map[string]func(tab){
		"unsent comment":    anUnsentCommentIsNotLeftBehind,
		"one comment":       twoWindowsWriteOneComment,
		"deleted move":      aCommentOutlivesItsMove,
		"unfinished review": leavingAReviewAsksFirst,
		"diagram's arrow":   theDiagramsArrowIsAMoveOfItsPosition,
		"public address":    copyGivesThePublicAddress,
		"review as White":   aGamePlayedAsWhiteIsSeenAsWhite,
		"flat":              theFlatFormIsOffered,
		"nothing shifts":    controlsHoldStill,
	} {
		t.Run(name, func(t *testing.T) { run(openStudy(t, browser)) })
	}
}

// intercept answers the requests whose path ends so with a JavaScript expression, until release.
func (b tab) intercept(ending, answer string) (release func()) {
	b.value(fmt.Sprintf(`(window.realFetch = fetch, window.fetch = (path, options) => path.endsWith(%q) ? %s : realFetch(path, options), "")`, ending, answer))
	return func() { b.value(`(window.fetch = realFetch, "")`) }
}

func (b tab) openClubGame(number int) {
	b.Click("#open-load")
	b.choose(club)
	b.AwaitText("#load-count", "3 games")
	b.openGame(number)
}

func anUnsentCommentIsNotLeftBehind(b tab) {
	b.openClubGame(3)
	release := b.intercept("/edit", `Promise.reject(new TypeError())`)
	b.Fill("#comment", "Hard won.")
	for _, leave := range []func(){func() { b.Click("#previous-game") }, func() { b.value(`(history.back(), "")`) }} {
		leave()
		b.AwaitText("#question", "could not be stored")
		b.Click("#question-no")
		b.Await(`!document.getElementById("question") && document.getElementById("comment").value === "Hard won."`)
	}
	release()
	b.opensStudy(func() { b.Click("#previous-game") })
	b.AwaitText("#title", "Bob – Cy")
	b.Click("#next-game")
	b.AwaitText("#tree", "Hard won.")
}

func (b tab) secondWindow() tab {
	other := tab{Tab: b.OpenSibling(b.value("location.href"))}
	other.Viewport(1366, 650)
	return other
}

func twoWindowsWriteOneComment(b tab) {
	b.load("11-15 *")
	b.goTo("1")
	other := b.secondWindow()
	other.awaitNode("1")
	other.Fill("#comment", "First.")
	other.awaitStored("11-15 {First.}")
	other.Close()
	b.Refusals = 1
	b.Click("#comment")
	b.Press("Second.")
	b.awaitStored("11-15 {First. Second.}")
	b.Press(" Third.")
	b.awaitStored("11-15 {First. Second. Third.}")
}

func aCommentOutlivesItsMove(b tab) {
	b.load("11-15 23-19 *")
	b.goTo("2")
	other := b.secondWindow()
	other.awaitNode("2")
	other.Click("#delete")
	other.awaitStored("11-15")
	b.Refusals = 1
	b.Fill("#comment", "Solid.")
	b.awaitStored("{On 23-19: Solid.} 11-15")
}

func leavingAReviewAsksFirst(b tab) {
	b.openClubGame(1)
	b.intercept("/review", `new Promise((_, reject) => options.signal.onabort = reject)`)
	b.Click("#review-start")
	b.Click("#next-game")
	b.AwaitText("#question", "review is not finished")
	b.Click("#question-no")
	b.Await(`!document.getElementById("question") && !document.getElementById("review-progress").hidden`)
	b.Click("#next-game")
	b.Click("#question-yes")
	b.AwaitText("#title", "Bob – Cy")
	b.Await(`document.getElementById("review-progress").hidden`)
}

func theDiagramsArrowIsAMoveOfItsPosition(b tab) {
	b.load(shot + "27-24 19x28 *")
	b.Click("#review-start")
	b.Click("#review .summary button")
	for _, arrows := range []string{"", "27-23"} { // after the blunder, and before it
		b.Click("#open-diagram")
		b.Await(`document.querySelector('#diagram[open] [name="arrows"]').value === %q`, arrows)
		b.Press(browsertest.Escape)
		b.Click("#previous")
	}
}

func copyGivesThePublicAddress(b tab) {
	site := webtest.NewSite(b.T, func(c *web.Config) { c.PublicURL = &url.URL{Scheme: "https", Host: "club.test"} })
	b.Navigate(site.URL + "/study")
	b.ClickMove(11, 15)
	b.awaitNode("1")
	b.Click("#open-copy")
	b.Await(`document.getElementById("copy-address").value === "https://club.test" + location.pathname + "#1"`)
}

func aGamePlayedAsWhiteIsSeenAsWhite(b tab) {
	b.Navigate(b.site.URL)
	webtest.Page{Tab: b.Tab}.NewGame("color", "white")
	b.AwaitText("#moves", "-")
	b.Click("#resign")
	b.Click("#question-yes")
	b.Click("#review")
	for range 2 {
		b.AwaitText("#review", "Kelso found no mistake.")
		b.Await(`(top => top(%q) > top(%q))(square => document.querySelector(square).getBoundingClientRect().top)`,
			"#board "+browsertest.Square(32, ""), "#board "+browsertest.Square(1, ""))
		b.Reload()
	}
}

func theFlatFormIsOffered(b tab) {
	b.load("11-15 (9-13 22-18 (21-17) 10-15) 23-19 *")
	if saved := b.saveWith("#save-flat"); !strings.Contains(saved, "11-15 {(1. 9-13 22-18 (1... 21-17) 2. 10-15)}") {
		b.Errorf("saved %s", saved)
	}
	b.awaitStored("11-15 (9-13 22-18 (21-17) 10-15) 23-19")
}

func controlsHoldStill(b tab) {
	place := func(id string) string {
		return b.value(fmt.Sprintf(`JSON.stringify(document.getElementById(%q).getBoundingClientRect())`, id))
	}
	b.AwaitText("#book", "11-15")
	withBook := place("load-collection")
	b.load(shotFEN)
	b.Await(`document.getElementById("book").hidden`)
	if without := place("load-collection"); without != withBook {
		b.Errorf("the book moves what is below it from %s to %s", without, withBook)
	}

	b.load("11-15 23-19 *")
	b.Click("#open-load")
	b.choose(club)
	b.AwaitText("#played-moves", "11-15")
	b.Press(browsertest.Escape)
	b.Phone(375, 667)
	b.Tap("#show-analysis")
	b.AwaitText("#book", "11-15")
	b.Await(`(([book, played]) => played.left >= book.right)(["book", "played"].map((id) => document.getElementById(id).getBoundingClientRect()))`)
	b.Tap("#show-analysis")
	b.Viewport(1366, 650)

	b.load(shot + "{Think.} 27-23! {The shot.} (27-24 19x28) 19x26 31x22x13 0-1")
	for _, size := range [][2]int{{320, 568}, {568, 320}} {
		b.Phone(size[0], size[1])
		first := place("next")
		for _, button := range []string{"#solution", "#next", `[data-id="1.1.2"]`, "#main-line", "#last", "#first", "#try"} {
			if b.Tap(button); place("next") != first {
				b.Errorf("%v: %s moves Next from %s to %s", size, button, first, place("next"))
			}
		}
	}
}

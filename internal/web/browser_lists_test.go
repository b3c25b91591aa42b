//go:build integration

package web_test

import (
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

func (b tab) awaitGames(count int) {
	b.Helper()
	b.Await(`[...document.querySelectorAll("#game-list li")].filter(e => e.checkVisibility()).length === %d && !document.getElementById("home").hidden`, count)
}

func carryTheListToAPhone(ann tab) {
	bo := meet(ann)
	bo.Click("#draw")
	ann.NewGame("opponent", "engine")
	ann.run("localStorage.clear()")
	ann.Navigate(ann.site.URL)
	ann.AwaitText("#game-list li:first-child .due", "Bo offers a draw")
	ann.Await(`document.cookie === ""`)
	ann.Click("#open-private")
	ann.AwaitText("#private", "Give it to no one")
	link := browsertest.Eval[string](ann.Tab, `document.getElementById("private-link").value`)

	phone := ann.stranger(ann.site.URL)
	phone.NewGame("opponent", "human")
	phone.Navigate(link)
	phone.Click("#question-no")
	phone.awaitGames(1)
	phone.run(fmt.Sprintf("location.href = %q", link))
	phone.Click("#question-yes")
	phone.awaitGames(3)
	phone.Await(`location.hash === ""`)
	phone.Click("#game-list a")
	phone.Click("#accept")
	bo.AwaitText("#headline", "Draw")

	phone.Click(".brand")
	phone.AwaitText("#game-list li:last-child", "BoDraw")
	phone.confirm("#game-list li:last-child .remove")
	phone.awaitGames(2)
	bo.Click(".brand")
	bo.AwaitText("#game-list", "AnnDraw")
}

func handInWhatTheBrowserHolds(b tab) {
	b.Navigate("about:blank")
	b.site.restartWithReleasedStore()
	b.Navigate(b.site.URL + "/healthz")
	b.run(fmt.Sprintf(`for (const [id, token] of [[%q, %q], [%q, %q], [%q], ["elsewhere", "KEPT"]]) {
			localStorage.setItem("kelso:game:" + id, JSON.stringify({id, added: 1, token}));
		}
		localStorage.setItem("kelso-studies", JSON.stringify([[%q, {token: %q, title: "Lesson", time: 1e12}]]))`,
		oldSlow, oldSlowWhite, oldOver, oldOverBlack, oldLoaded, oldStudy, oldStudyToken))
	b.Navigate(b.site.URL + "/games/" + oldSlow)
	b.ClickMove(22, 17)
	b.AwaitPlies(4)
	if left := browsertest.Eval[string](b.Tab, "JSON.stringify(localStorage)"); !strings.Contains(left, "KEPT") || strings.Contains(left, oldSlowWhite) {
		b.Errorf("the browser holds %s", left)
	}

	b.run("localStorage.clear()")
	b.Navigate(b.site.URL)
	b.awaitGames(4) // with the rematch
	b.AwaitText("#game-list", "René – Bo")
	b.AwaitText("#study-list", "2001")
	b.Click("#study-list a")
	b.AwaitText("#title", "Lesson")
	b.ClickMove(12, 16)
	b.Await(`(await (await fetch("/api/studies/%s/pdn")).text()).includes("12-16")`, oldStudy) // and not in a copy

	b.Navigate(b.site.URL)
	b.confirm("#study-list .remove")
	b.awaitHidden("#my-studies")
	b.site.want(404, "no study", "GET /api/studies/"+oldStudy, "")
}

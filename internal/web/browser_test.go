//go:build integration

package web_test

import (
	"fmt"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/browsertest"
	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/webtest"
)

type scenarios map[string]func(tab)

func mainFlows() scenarios {
	return scenarios{
		"whole game by link":       playByLink,
		"private link":             carryTheListToAPhone,
		"pairing":                  findAnOpponent,
		"offers":                   makeEachOffer,
		"restart":                  outliveTheServer,
		"whole game against a bot": playWholeGame,
		"choice of route":          chooseRouteAndCrown,
		"typed moves":              typeMoves,
	}
}

func TestInFirefox(t *testing.T) { play(t, browsertest.Firefox(t), mainFlows()) }

func TestInChromium(t *testing.T) {
	play(t, browsertest.Chromium(t), mainFlows(), scenarios{
		"abandoned game":              claimAnAbandonedGame,
		"slow game":                   waitForASlowFriend,
		"host who looks away":         lookAwayFromAnInvitation,
		"lost answer to Accept":       loseTheAnswerToAccept,
		"withdrawn offer":             acceptAWithdrawnOffer,
		"seekers of two clocks":       seekAnotherClock,
		"a game ends a seek":          acceptWhileSeeking,
		"lists of 0.2.0":              handInWhatTheBrowserHolds,
		"second thoughts":             thinkAgain,
		"cancelled start":             cancelASlowStart,
		"hung hint":                   giveUpOnAHint,
		"dialog on a phone":           openTheDialogOnAPhone,
		"buttons stay in place":       keepButtonsInPlace,
		"names stay text":             takeANameOfMarkup,
		"animation":                   animate,
		"ring":                        jumpInARing,
		"time loss":                   loseOnTime,
		"draws and resignation":       offerDrawsAndResign,
		"hint, take back and reload":  hintTakeBackAndReload,
		"keyboard":                    playByKeyboard,
		"closed tab stops analysis":   closeDuringAnalysis,
		"play again":                  playAgain,
		"slow first answer":           awaitTheBots,
		"double clicks":               clickTwice,
		"question about another game": goBackFromAQuestion,
		"small screens":               fitSmallScreens,
		"jump in one drag":            jumpInOneDrag,
		"hung and unknown":            meetSilence,
	})
}

func play(t *testing.T, browser *browsertest.Browser, lists ...scenarios) {
	for _, list := range lists {
		for name, scenario := range list {
			t.Run(name, func(t *testing.T) {
				s := newSite(t, func(c *web.Config) { c.Club.Absence = time.Second })
				scenario(tab{site: s, browser: browser}.stranger(s.URL))
			})
		}
	}
}

// tab is the page in a browser, and the site that serves it.
type tab struct {
	webtest.Page
	site    site
	browser *browsertest.Browser
}

// stranger opens a page in a profile of its own.
func (b tab) stranger(url string) tab {
	b.Page = webtest.Page{Tab: b.browser.Open(b.site.T, url)}
	return b
}

// sibling opens a page in another tab of the same profile.
func (b tab) sibling(url string) tab {
	b.Page = webtest.Page{Tab: b.OpenSibling(url)}
	return b
}

func (b tab) state() club.View {
	b.Helper()
	return b.site.view(200, "GET /api/games/"+b.GameID(), "")
}

func (b tab) run(script string) {
	b.Helper()
	browsertest.Eval[any](b.Tab, "(() => { %s })()", script)
}

func (b tab) awaitHidden(selector string) {
	b.Helper()
	b.Await(`![...document.querySelectorAll(%q)].some(e => e.checkVisibility())`, selector)
}

// awaitFocus waits for an element to have the focus.
func (b tab) awaitFocus(selector string) {
	b.Helper()
	b.Await(`document.activeElement.matches(%q)`, selector)
}

// playWholeGame gives its pieces away, by click and by drag in turn, and then goes to the review.
func playWholeGame(b tab) {
	for _, bot := range club.Bots() {
		b.AwaitText("#bots", fmt.Sprintf("%s Level %d%s", bot.Name, bot.Level, bot.Style))
	}
	b.Click(`#bots [data-level="8"]`)
	b.Click("#setup-start")
	b.AwaitGameAfter("")
	view := b.state()
	for turn := 0; view.Ending == nil; turn++ {
		enter := []func(...int){b.ClickMove, b.DragMove}[turn%2]
		enter(mostGenerousRoute(b, view)...)
		b.Await(`document.querySelectorAll(".moves button").length >= %d || document.body.matches(".over")`, len(view.Positions)+1)
		view = b.state()
	}
	last := view.Positions[len(view.Positions)-1]
	b.AwaitPosition(last.FEN)
	b.AwaitText("#headline", "Orion wins")
	b.AwaitText("#detail", view.Ending.Text)

	b.Click("#review")
	b.Await(`location.pathname.startsWith("/studies/") && document.body.innerText.includes("Orion") && document.body.innerText.includes(%q)`, last.Move)
}

// mostGenerousRoute returns the move that lets the opponent take the most.
func mostGenerousRoute(b tab, view club.View) (route []int) {
	position, err := board.ParseFEN(view.Positions[len(view.Positions)-1].FEN)
	b.site.must(err)
	var choice board.Move
	most := -1
	for _, move := range position.Moves() {
		after, lost := position.Play(move), 0
		for _, reply := range after.Moves() {
			lost = max(lost, after.Count()-after.Play(reply).Count())
		}
		if lost > most {
			choice, most = move, lost
		}
	}
	for _, square := range choice.Routes()[0] {
		route = append(route, int(square))
	}
	return route
}

func loseOnTime(b tab) {
	b.NewGame("pace", "other", "minutes", "0.02", "increment", "0")
	b.AwaitText("#detail", "Black ran out of time")
	b.AwaitText("#headline", "Nova wins")
	b.AwaitText("#bottom-player .clock", "0:00.0")
	b.AwaitMarks("movable")
}

func offerDrawsAndResign(b tab) {
	b.NewGame("start", "fen", "fen", "B:W27,28,29,30,31,32:B1,4")
	b.confirm("#draw")
	b.AwaitText("#notice", "Nova declines")
	b.Click("#resign")
	b.Click("#question-yes")
	b.AwaitText("#detail", "Black resigned")
	b.awaitFocus("#headline")

	b.NewGame("start", "fen", "fen", "B:WK32:BK1")
	b.confirm("#draw")
	b.AwaitText("#detail", "agreed to a draw")

	b.NewGame("opponent", "human", "start", "three-move")
	b.Click("#draw")
	b.AwaitText("#question-text", "White offers a draw")
	b.Click("#question-yes")
	b.AwaitText("#headline", "Draw")

	b.NewGame("start", "usual")
	b.Click("#resign")
	b.Click("#question button:last-child") // the side that is not to move
	b.AwaitText("#detail", "White resigned")
}

func hintTakeBackAndReload(b tab) {
	b.NewGame("color", "white")
	b.Click("#hint")
	b.AwaitText("#detail", "Kelso suggests 2")
	b.Await(`document.querySelector(".arrow") && document.getElementById("bottom-player").dataset.color === "white"`)
	before := b.state().Positions[1].FEN
	b.ClickMove(21, 17)
	b.AwaitPlies(3)

	b.Reload()
	b.AwaitPosition(b.state().Positions[3].FEN)
	b.Click("#take-back")
	b.AwaitPosition(before)
	b.AwaitPlies(1)
	b.awaitFocus(`#take-back[aria-disabled="true"]`)
}

func closeDuringAnalysis(b tab) {
	b.site = newSite(b.T, longAnalysis)
	b.Navigate(b.site.URL)
	b.NewGame()
	b.Click("#analyse")
	b.Await(`document.querySelectorAll("#lines li").length === 3 && document.querySelectorAll(".arrow").length === 3`)
	b.AwaitText("#verdict", "draw")
	b.Close()
	b.site.awaitEndOfAnalysis()
}

func playAgain(b tab) {
	b.Navigate(b.site.URL + "/?fen=W:W22:B18") // as the study board links
	b.Click(`input[value="5+3"]`)
	b.Click("#setup-start")
	id := b.AwaitGameAfter("")
	for _, reload := range []bool{false, true} {
		b.ClickMove(22, 15)
		b.AwaitText("#headline", "You win")
		if reload {
			b.Reload()
		}
		b.Click("#play-again")
		id = b.AwaitGameAfter(id)
		b.AwaitPosition("W:W22:B18")
		b.AwaitText("#headline", "Your move")
		b.AwaitText("#top-player .clock", "5:00")
	}

	b.Refusals = 3
	b.FillSetup("start", "fen", "fen", "W:W15:B")
	b.Click("#setup-start")
	b.AwaitText("#setup-error", "Black has no pieces")
	b.Fill(`input[name="fen"]`, "W:W5:B1")
	b.Click("#setup-start")
	b.AwaitText("#setup-error", "White is blocked")
	b.Fill(`input[name="fen"]`, "B:W33:B1")
	b.Click("#setup-start")
	b.AwaitText("#setup-error", "33")
}

// awaitTheBots checks that the dialog does not grow once it is open.
func awaitTheBots(b tab) {
	site, err := url.Parse(b.site.URL)
	b.site.must(err)
	slow := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(site)
		r.Out.Host = r.In.Host
		if r.In.URL.Path == "/api/site" {
			time.Sleep(time.Second)
		}
	}})
	defer slow.Close()
	b.Navigate(slow.URL + "/?fen=W:W22:B18")
	b.Await(`document.getElementById("setup").open`)
	if bots := browsertest.Eval[int](b.Tab, `document.querySelectorAll("#levels input").length`); bots != len(club.Bots()) {
		b.Errorf("the dialog opened with %d bots", bots)
	}
	b.Close()
}

func clickTwice(b tab) {
	b.FillSetup("opponent", "human")
	b.run(`const start = document.getElementById("setup-start"); start.click(); start.click()`)
	b.AwaitGameAfter("")
	b.ClickMove(11, 15)
	b.ClickMove(23, 19)
	b.AwaitPlies(2)
	b.DoubleClick("#take-back", `document.querySelectorAll(".moves button").length === 1 && !document.querySelector("[aria-busy]")`)
	b.ClickMove(22, 18)
	b.AwaitText(".moves", "11-1522-18")
	b.Click(".brand")
	b.Await(`document.querySelectorAll("#game-list li").length === 1`)
}

func goBackFromAQuestion(b tab) {
	first := b.NewGame()
	second := b.NewGame()
	b.Click("#resign")
	b.AwaitText("#question", "Resign this game?")
	b.run("history.back()")
	b.AwaitGameAfter(second) // with no dialog left to confirm
	for _, id := range []string{first, second} {
		b.site.want(200, `"version":1,`, "GET /api/games/"+id, "")
	}
}

func meetSilence(b tab) {
	b.Refusals = 1
	b.NewGame("opponent", "human")
	b.run("window.fetch = () => new Promise(() => {})")
	b.ClickMove(11, 15)
	b.AwaitText("#trouble", "Still waiting")

	b.Navigate(b.site.URL + "/games/forgotten")
	b.AwaitText("#message", "no such game")
	b.awaitHidden("#headline, .clock, .board")
}

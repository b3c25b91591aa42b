//go:build integration

package web

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/web/club"
)

func TestInBrowser(t *testing.T) {
	browser := startBrowser(t)
	for name, test := range map[string]func(*tab){
		"whole game against the engine": playWholeGame,
		"choice of route and crowning":  chooseRouteAndCrown,
		"ring":                          jumpInARing,
		"time loss":                     loseOnTime,
		"draw offers and resignation":   offerDrawsAndResign,
		"hint, take back and reload":    hintTakeBackAndReload,
		"keyboard":                      playByKeyboard,
		"phone":                         playOnAPhone,
		"text stays text":               loadMarkup,
		"closed tab stops analysis":     closeDuringAnalysis,
		"refusals are explained":        meetRefusals,
	} {
		t.Run(name, func(t *testing.T) { test(openTab(browser, t)) })
	}
}

func (b *tab) state() (view club.View) {
	b.Helper()
	b.must(json.Unmarshal([]byte(b.want(200, "", "GET "+b.gameAddress(), "")), &view))
	return view
}

// playWholeGame gives its pieces away, by click and by drag in turn, and then reads the review.
func playWholeGame(b *tab) {
	b.newGame("level", "8")
	view := b.state()
	for turn := 0; view.Ending == nil; turn++ {
		enter := []func(...int){b.clickMove, b.dragMove}[turn%2]
		enter(mostGenerousRoute(b, view)...)
		b.await(`document.querySelectorAll(".moves button").length >= %d || document.body.matches(".over")`, len(view.Positions)+1)
		view = b.state()
	}
	b.awaitPosition(view.Positions[len(view.Positions)-1].FEN)
	b.awaitText("#headline", "Kelso wins")
	b.awaitText("#detail", view.Ending.Text)

	b.click("#review-start")
	b.await(`document.querySelector(".graph circle") && document.getElementById("review-progress").hidden`)
	b.click(".moves button:has(b)")
	b.awaitText("#verdict", "Better was")
	b.do(chromedp.Reload())
	b.await(`document.querySelector(".graph circle")`)
}

// mostGenerousRoute returns the move that lets the opponent take the most.
func mostGenerousRoute(b *tab, view club.View) (route []int) {
	position, err := board.ParseFEN(view.Positions[len(view.Positions)-1].FEN)
	b.must(err)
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

func chooseRouteAndCrown(b *tab) {
	b.setMotion("no-preference")
	evaluate[bool](b, `window.animated = new Set();
		Element.prototype.animate = new Proxy(Element.prototype.animate, {apply(animate, element, args) {
			animated.add(element.classList[0]);
			return animate.apply(element, args);
		}}); true`)
	b.newGame("opponent", "human", "start", "fen", "fen", "B:W14,15,22,23:B1,10")
	b.awaitMarks("forced", 10)
	b.awaitMarks("movable", 10)
	b.clickMove(10)
	b.awaitMarks("target", 17, 19)
	b.click(square(17, ""))
	b.awaitMarks("target", 26)
	b.click(square(4, "")) // second thoughts
	b.awaitMarks("selected")
	b.dragMove(10, 26) // not a hop, so the piece goes back
	b.awaitMarks("target", 17, 19)
	b.dragMove(10, 19, 26)
	b.awaitPosition("W:W14,22:B1,26")

	b.clickMove(14, 9)
	b.clickMove(26, 31)
	b.awaitPosition("W:W9,22:B1,K31")
	b.await(`document.querySelectorAll(".piece.black.king .crown").length === 1 && animated.has("piece") && animated.has("crown")`)
	b.dragMove(9, 6)
	b.clickMove(1, 10)
	b.dragMove(22, 18)
	b.dragMove(31, 27)
	b.awaitText("#quiet", "40 moves left")
	b.clickMove(18, 15)
	b.await(`document.getElementById("quiet").hidden`)
	b.dragMove(10, 19)
	b.awaitText("#headline", "Black wins")
	b.awaitText("#detail", "White has no pieces left")
	b.awaitText(".moves", "10x19x26")
}

func jumpInARing(b *tab) {
	b.newGame("opponent", "human", "start", "fen", "fen", "B:W14,15,22,23,32:BK10")
	b.clickMove(10, 19, 26, 17, 10)
	b.awaitPosition("W:W32:BK10")
}

func loseOnTime(b *tab) {
	b.newGame("pace", "timed", "minutes", "0.02", "increment", "0")
	b.awaitText("#detail", "Black ran out of time")
	b.awaitText("#headline", "Kelso wins")
	b.awaitText("#bottom-player .clock", "0:00.0")
	b.awaitMarks("movable")
}

func offerDrawsAndResign(b *tab) {
	b.newGame("start", "fen", "fen", "B:W27,28,29,30,31,32:B1,4")
	b.click("#draw")
	b.awaitText("#notice", "Kelso declines")
	b.click("#resign")
	b.click("#question-yes")
	b.awaitText("#detail", "Black resigned")

	b.newGame("fen", "B:WK32:BK1")
	b.click("#draw")
	b.awaitText("#detail", "agreed to a draw")

	b.newGame("opponent", "human", "start", "three-move")
	b.click("#draw")
	b.awaitText("#question-text", "White offers a draw")
	b.click("#question-yes")
	b.awaitText("#headline", "Draw")
}

func hintTakeBackAndReload(b *tab) {
	b.newGame("color", "white")
	b.click("#hint")
	b.awaitText("#detail", "Kelso suggests 2")
	b.await(`document.querySelector(".arrow") && document.getElementById("bottom-player").dataset.color === "white"`)
	before := b.state().Positions[1].FEN
	b.clickMove(21, 17)
	b.await(`document.querySelectorAll(".moves button").length === 3`)

	b.do(chromedp.Reload())
	b.awaitPosition(b.state().Positions[3].FEN)
	b.click("#first")
	b.awaitPosition(board.Start().String())
	b.awaitMarks("movable")
	b.click("#take-back")
	b.awaitPosition(before)
	b.await(`document.querySelectorAll(".moves button").length === 1`)
}

func playByKeyboard(b *tab) {
	b.newGame("opponent", "human")
	b.press(kb.Tab) // from the last button of the header
	b.awaitMarks("cursor", 12)
	b.press(kb.ArrowRight + kb.Enter)
	b.awaitMarks("target", 15, 16)
	b.press(kb.ArrowRight + kb.Enter)
	b.awaitText(".moves", "11-15")
	b.press("23 19" + kb.Enter)
	b.awaitText(".moves", "23-19")
	b.await(`document.getElementById("typed-move").value === ""`)
	b.press(kb.Home + "fs")
	b.awaitPosition(board.Start().String())
	b.await(`document.body.matches(".flipped") && !document.querySelector(".numbered")`)
}

func playOnAPhone(b *tab) {
	b.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch, chromedp.EmulatePortrait))
	b.newGame("opponent", "human")
	b.await(`document.documentElement.scrollWidth === 360 && document.querySelector(".actions").getBoundingClientRect().bottom <= 640`)
	b.do(chromedp.TapXY(b.centre(square(11, ".movable"))))
	b.do(chromedp.TapXY(b.centre(square(15, ".target"))))
	b.swipe(22, 18)
	b.awaitMarks("forced", 15)
}

func loadMarkup(b *tab) {
	const markup = "<img src=x onerror=alert(1)>"
	file := filepath.Join(b.TempDir(), "games.pdn")
	b.must(os.WriteFile(file, []byte(`[Event "First"] 1. 9-13 *`+"\n\n"+
		`[Event "`+markup+`"] [Black "`+markup+`"] 1. 11-15 {`+markup+`} *`), 0o644))
	b.click("#open-load")
	b.do(chromedp.SetUploadFiles("#load-file", []string{file}))
	b.awaitText("#load-games", markup)
	b.click("#load-games button:last-child")
	b.awaitNewGame()
	for _, place := range []string{"#title", "#comment", "#bottom-player .name"} {
		b.awaitText(place, markup)
	}
	b.await(`!document.querySelector("[onerror]")`)
	b.want(200, "11-15 {"+markup+"}", "GET "+evaluate[string](b, `document.getElementById("save").pathname`), "")
}

func closeDuringAnalysis(b *tab) {
	b.click("#analyse")
	b.await(`document.querySelectorAll("#lines li").length === 3 && document.querySelectorAll(".arrow").length === 3`)
	b.awaitText("#chances", "draw")
	b.close()
	b.awaitEndOfAnalysis()
}

func meetRefusals(b *tab) {
	b.refusals = 3
	b.press("11-19" + kb.Enter)
	b.awaitText("#notice", "Illegal move")
	b.click("#new-game")
	b.click(`input[value="fen"]`)
	b.fill(`input[name="fen"]`, "B:W33:B1")
	b.click("#setup-start")
	b.awaitText("#setup-error", "33")
	b.do(chromedp.Navigate(b.url + "/games/forgotten"))
	b.awaitText("#trouble", "no such game")
}

//go:build integration

package web_test

import (
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

func (b tab) setUp(fen string) {
	b.Helper()
	b.NewGame("opponent", "human", "start", "fen", "fen", fen)
}

func chooseRouteAndCrown(b tab) {
	b.setUp("B:W14,15,22,23:B1,10")
	b.AwaitMarks("forced", 10)
	b.AwaitMarks("movable", 10)
	b.ClickMove(10)
	b.AwaitMarks("target", 17, 19)
	b.Click(browsertest.Square(17, ""))
	b.AwaitMarks("target", 26)
	b.AwaitText("#detail", "Jump again")
	b.Click(browsertest.Square(4, "")) // second thoughts
	b.AwaitMarks("selected")
	b.DragMove(10, 26)
	b.AwaitText("#detail", "More than one way")
	b.AwaitMarks("target", 17, 19)
	b.DragMove(10, 19, 26)
	b.AwaitPosition("W:W14,22:B1,26")

	b.ClickMove(14, 9)
	b.ClickMove(26, 31)
	b.AwaitPosition("W:W9,22:B1,K31")
	b.Await(`document.querySelectorAll(".piece.black.king .crown").length === 1`)
	b.DragMove(9, 6)
	b.ClickMove(1, 10)
	b.DragMove(22, 18)
	b.DragMove(31, 27)
	b.AwaitText("#quiet", "40 moves left")
	b.ClickMove(18, 15)
	b.awaitHidden("#quiet")
	b.DragMove(10, 19)
	b.AwaitText("#headline", "Black wins")
	b.AwaitText("#detail", "White has no pieces left")
	b.AwaitText(".moves", "10x19x26")
}

func animate(b tab) {
	b.Emulate("prefers-reduced-motion", "no-preference")
	b.run(`window.animated = new Set();
		Element.prototype.animate = new Proxy(Element.prototype.animate, {apply(animate, element, args) {
			animated.add(element.classList[0]);
			return animate.apply(element, args);
		}})`)
	b.setUp("B:W21:B26")
	b.ClickMove(26, 31)
	b.Await(`animated.has("piece") && animated.has("crown")`)
}

func jumpInARing(b tab) {
	b.setUp("B:W14,15,22,23,32:BK10")
	b.ClickMove(10, 19, 26, 17, 10)
	b.AwaitPosition("W:W32:BK10")
}

func jumpInOneDrag(b tab) {
	b.setUp("B:W14,22,32:B9,4")
	b.DragMove(9, 13)
	b.AwaitText("#detail", "You must capture")
	b.DragMove(9, 25)
	b.AwaitPosition("W:W32:B4,25")
}

func typeMoves(b tab) {
	b.Refusals = 1
	b.NewGame("opponent", "human")
	b.Press("11-19" + browsertest.Enter)
	b.AwaitText("#notice", "Illegal move 11x19: Black can play")
	b.Press("11 - 15" + browsertest.Enter)
	b.AwaitPlies(1)

	b.Click("#first")
	b.awaitFocus(`#first[aria-disabled="true"]`)
	b.Press("23 19" + browsertest.Enter)
	b.AwaitText("#notice", "earlier position")
	b.Press("u")
	b.Click("#resume")
	b.Press("22 18" + browsertest.Enter)
	b.AwaitText(".moves", "11-1522-18")
}

func playByKeyboard(b tab) {
	b.NewGame("opponent", "human")
	b.run(`document.getElementById("new-game").focus()`)
	b.Press(browsertest.TabKey)
	b.AwaitMarks("cursor", 12)
	b.Press(browsertest.Right + browsertest.Enter)
	b.AwaitMarks("target", 15, 16)
	b.Press(browsertest.Right + browsertest.Enter)
	b.AwaitText(".moves", "11-15")
	b.Press(browsertest.Home + "fs")
	b.AwaitPosition(board.Start().String())
	b.Await(`document.body.matches(".flipped") && !document.querySelector(".numbered")`)
}

// awaitInView waits for elements to be wholly on the screen, with nothing over them.
func (b tab) awaitInView(selectors ...string) {
	b.Helper()
	for _, selector := range selectors {
		b.Await(`(e => {
			const [box, line] = [e.getBoundingClientRect(), e.getClientRects()[0]];
			return line && box.top >= 0 && box.bottom <= innerHeight && box.left >= 0 && box.right <= innerWidth &&
				e.contains(document.elementFromPoint(line.x + line.width / 2, line.y + line.height / 2));
		})(document.querySelector(%q))`, selector)
	}
}

func (b tab) wantFitForThumbs(width int) {
	b.Helper()
	b.Await(`document.documentElement.scrollWidth === %d`, width)
	small := browsertest.Eval[[]string](b.Tab, `[...document.querySelectorAll("button:not(.link), a")].filter(e => {
		const box = e.getBoundingClientRect();
		return e.checkVisibility() && (box.height < 44 || box.width < 36);
	}).map(e => e.id || e.textContent)`)
	if len(small) > 0 {
		b.Errorf("at %d px these are too small: %s", width, strings.Join(small, ", "))
	}
}

func fitSmallScreens(b tab) {
	for _, size := range [][2]int{{375, 553}, {320, 568}, {568, 320}} {
		b.Phone(size[0], size[1])
		b.Click(".brand")
		b.awaitInView("#play-bot", "#play-friend", "#play-anyone")
		b.wantFitForThumbs(size[0])

		b.NewGame("opponent", "human", "pace", "5+3", "start", "fen", "fen", "B:W22:B11")
		b.Tap(browsertest.Square(11, ".movable"))
		b.Tap(browsertest.Square(15, ".target"))
		b.Swipe(22, 18)
		b.AwaitMarks("forced", 15)
		b.wantFitForThumbs(size[0])
		b.Swipe(15, 22)
		b.AwaitText("#headline", "Black wins")
		b.awaitInView("#new-game", "#board", "#top-player", "#bottom-player", "#headline", "#detail")
		b.Await(`(board => board.width >= 300 && parseFloat(getComputedStyle(document.querySelector("#board .number")).fontSize) *
			board.width / 828 >= 10)(document.getElementById("board").getBoundingClientRect())`)
	}
}

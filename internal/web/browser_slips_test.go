//go:build integration

package web_test

import (
	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

// confirm presses a button that must ask first, and agrees.
func (b tab) confirm(button string) {
	b.Helper()
	b.Click(button)
	b.Click("#question-yes")
}

// refuse presses a button that must ask first, says no, and wants the game unchanged.
func (b tab) refuse(button string) {
	b.Helper()
	before := b.state().Version
	b.Click(button)
	b.Click("#question-no")
	b.Await(`!document.querySelector("dialog[open], [aria-busy]")`)
	if after := b.state().Version; after != before {
		b.Errorf("%s changed the game from version %d to %d", button, before, after)
	}
}

func thinkAgain(b tab) {
	b.NewGame("start", "fen", "fen", "B:W22:B18,1")
	b.refuse("#draw")
	b.ClickMove(18, 25)
	b.AwaitText("#headline", "You win")
	b.refuse("#take-back")
	b.confirm("#take-back")
	b.AwaitText("#headline", "Your move")

	b.Invite()
	b.refuse("#abort")
}

func cancelASlowStart(b tab) {
	b.afterRequests("/api/games", `await new Promise((resolve) => (window.letThrough = resolve))`)
	b.FillSetup("pace", "3+2")
	b.Click("#setup-start")
	b.Await("window.letThrough")
	b.Click("#setup .close")
	b.Await(`!document.querySelector("dialog[open], [aria-busy]")`)
	b.run("letThrough()")
	b.Await(`await (await fetch("/api/games", {})).text() === "[]\n"`)
	if id := b.GameID(); id != "" {
		b.Errorf("the page went to game %s", id)
	}
}

func giveUpOnAHint(b tab) {
	b.NewGame()
	b.afterRequests("/hint", `await new Promise((_, reject) => {
		options.signal?.throwIfAborted();
		options.signal?.addEventListener("abort", reject);
	})`)
	b.run(`const timeout = AbortSignal.timeout; AbortSignal.timeout = (ms) => timeout(ms / 20)`)
	b.Click("#hint")
	b.AwaitText("#notice", "does not answer")
	b.Await(`!document.querySelector("[aria-busy]")`)
}

func (b tab) boxOf(selector string) [4]float64 {
	b.Helper()
	return browsertest.Eval[[4]float64](b.Tab, `((box, scrolled) => [box.left, box.top + scrolled, box.right, box.bottom + scrolled])(
		document.querySelector(%q).getBoundingClientRect(), scrollY + document.querySelector("aside").scrollTop)`, selector)
}

func openTheDialogOnAPhone(b tab) {
	b.Phone(375, 553)
	b.Await(`document.querySelector("#levels input")`)
	// Some phones count no taps. Each choice in turn stands where the first tap fell.
	b.Tap("#new-game")
	b.awaitInView("#setup-heading", "#setup-start")
	b.run(`for (const input of document.querySelectorAll("#setup input[type=radio]")) {
		const {x, y} = input.getBoundingClientRect();
		const taps = [0, 1].map(() => new MouseEvent("click", {bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y}));
		document.getElementById("setup-start").addEventListener("click", (event) => event.preventDefault(), {once: true});
		document.getElementById("setup-start").dispatchEvent(taps[0]);
		input.dispatchEvent(taps[1]);
	}`)
	b.Click("#setup-start")
	b.AwaitGameAfter("")
	if setup := b.state().Setup; setup.Level != 3 || setup.Opponent != "engine" || setup.ClockMS != 0 {
		b.Errorf("the second taps chose %+v", setup)
	}
}

func keepButtonsInPlace(ann tab) {
	bo := meet(ann, "start", "fen", "fen", "B:W23,K32:B11,K1")
	ann.ClickMove(15, 24)
	bo.AwaitPlies(3)
	for _, size := range [][2]int{{320, 568}, {375, 667}, {568, 320}, {1100, 700}} {
		bo.Phone(size[0], size[1])
		bo.Await("innerWidth === %d", size[0])
		steps, draw := bo.boxOf("#previous"), bo.boxOf("#draw")
		wantInPlace := func(when string) {
			bo.Helper()
			if now := [2][4]float64{bo.boxOf("#previous"), bo.boxOf("#draw")}; now != [2][4]float64{steps, draw} {
				bo.Errorf("at %v, %s: the buttons went from %v and %v to %v", size, when, steps, draw, now)
			}
		}
		bo.Tap("#previous")
		bo.AwaitText("#detail", "earlier position")
		wantInPlace("after a step")
		bo.Click("#last")

		ann.Click("#draw")
		bo.AwaitText("#offer", "offers a draw")
		wantInPlace("with an offer")
		if isUpright := size[0] < size[1]; isUpright {
			bo.Await(`(text => text.scrollHeight <= text.clientHeight + 1 && getComputedStyle(text, "::before").content.includes("Your move"))(
				document.getElementById("offer-text"))`)
		}
		if accept := bo.boxOf("#accept"); accept[1] < draw[3] && accept[3] > draw[1] {
			bo.Errorf("at %v Accept is at %v, in the row of Offer draw at %v", size, accept, draw)
		}
		ann.Click("#decline")
		bo.awaitHidden("#offer")
	}
}

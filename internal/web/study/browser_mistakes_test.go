//go:build integration

package study_test

import (
	"testing"

	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

func TestMistakesAreRetriedInTurn(t *testing.T) {
	b := openStudy(t, browsertest.Chromium(t))
	// Only 1-6 wins. Black lets the win go, and then the draw.
	b.load(`[FEN "B:W30,32:B1,23"] {Try 1-6.} 1-5 30-25 23-27 32x23 *`)
	b.Click("#analyse")
	b.mustHide("Retry")
	b.Click("#review-start")
	b.AwaitText("#retry-black", "Black (2)")
	b.Await(`[...document.querySelectorAll("#tree .verdict")].some(p => /^Kelso: a blunder.*\. \w.*\.$/.test(p.textContent))`)
	reviewed := b.saveWith("#save")

	b.Click("#retry-black")
	b.AwaitText("#mistake-feedback", "Mistake 1 of 2. Black played 1-5 here")
	b.Await(`document.activeElement.id === "mistake-feedback" && [...document.querySelectorAll(".arrow")].every(a => a.matches(".mistake"))`)
	b.mustHide("1-6", "Kelso:", "wins")
	b.ClickMove(23, 26)
	b.AwaitText("#mistake-text.failed", "23-26 fails.")
	b.mustHide("1-6")
	b.Press(browsertest.Right)
	b.AwaitPosition("B:W23,32:B1")
	b.Click("#mistake-again")
	b.AwaitPosition("B:W30,32:B1,23")
	b.Press("1-6" + browsertest.Enter)
	b.AwaitText("#mistake-text.holds", "Yes")

	b.Phone(375, 553)
	b.Tap("#mistake-next")
	b.AwaitText("#mistake-feedback", "Mistake 2 of 2")
	b.awaitInView(".board", "#mistake-feedback", "#mistake-solution")
	b.Tap("#mistake-solution")
	b.AwaitText("#mistake-text", "Kelso prefers")
	b.Tap("#mistake-next")
	b.AwaitText("#mistake-text", "1 of 2 mistakes")
	b.Tap("#mistake-leave")
	b.awaitNode("3")
	b.Viewport(1366, 650)
	if now := b.saveWith("#save"); now != reviewed {
		t.Errorf("the study was changed from\n%s\nto\n%s", reviewed, now)
	}
}

//go:build integration

package web_test

import (
	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

// meet starts a game by link between Ann, as Black, and Bo, and plays a move for each.
func meet(ann tab, fields ...string) (bo tab) {
	ann.Helper()
	bo = ann.stranger(ann.Invite(fields...))
	bo.Accept()
	ann.ClickMove(11, 15)
	bo.ClickMove(23, 19)
	ann.AwaitPlies(2)
	return bo
}

// shortGame is a whole game from the usual start, in which Black loses every piece.
func shortGame() [][]int {
	return [][]int{
		{11, 15}, {23, 19}, {12, 16}, {19, 12}, {15, 18}, {22, 15}, {10, 19}, {24, 15},
		{8, 11}, {15, 8}, {4, 11}, {25, 22}, {3, 8}, {12, 3}, {9, 14}, {3, 10, 17},
		{6, 10}, {17, 13}, {5, 9}, {13, 6, 15, 8}, {1, 6}, {8, 11}, {2, 7}, {11, 2, 9},
	}
}

func playByLink(ann tab) {
	link := ann.Invite("pace", "5+3")
	bo, watcher := ann.stranger(link), ann.stranger(link)
	watcher.AwaitText("#invitation", "You play White, with a clock of 5+3")
	if clock := ann.state().Clock; clock.Running != "" {
		ann.Errorf("the clock runs before both are there: %+v", clock)
	}
	bo.Accept()
	watcher.AwaitText("#title", "You are watching")
	ann.AwaitText("#top-player", "Bo")

	for ply, route := range shortGame() {
		[]func(...int){ann.ClickMove, bo.DragMove}[ply%2](route...)
		watcher.AwaitPlies(ply + 1)
		if ply == 3 {
			bo.Reload()
			for _, b := range []tab{ann, bo, watcher} {
				b.AwaitPlies(4)
				b.awaitHidden("#hint, #analysis, #review, #study-game")
			}
			bo.AwaitMarks("movable")
			watcher.AwaitMarks("movable")
			watcher.awaitHidden(".actions button")
		}
	}
	bo.AwaitText("#headline", "You win")
	ann.AwaitText("#headline", "Bo wins")
	watcher.AwaitText("#review", "Review")

	bo.Navigate(bo.site.URL)
	bo.AwaitText("#game-list", "AnnYou win")
	bo.Click("#game-list a")
	bo.AwaitText("#rematch", "Rematch")
}

func findAnOpponent(ann tab) {
	const sought = `[{"clock_ms":300000,"increment_ms":3000}]`
	seek := func(b tab) {
		b.Click("#play-anyone")
		b.Click("#setup-start")
	}
	seek(ann)
	ann.site.awaitSought(sought)
	ann.Click("#seek-cancel")
	ann.site.awaitSought("[]")

	seek(ann)
	ann.site.awaitSought(sought)
	ann.Refusals = 1
	again := ann.sibling(ann.site.URL)
	seek(again)
	ann.AwaitText("#notice", "another window")
	again.Click("#seek-bot")
	botGame := again.AwaitGameAfter("")
	again.AwaitText("#seeking", "Looking for an opponent")

	bo := ann.stranger(ann.site.URL)
	bo.AwaitText("#sought", "Someone is waiting: 5+3")
	seek(bo)
	if one, other := again.AwaitGameAfter(botGame), bo.AwaitGameAfter(""); one != other {
		ann.Fatalf("they are in games %s and %s", one, other)
	}
	again.awaitHidden("#seeking")
	black, white := again, bo
	if browsertest.Eval[bool](again.Tab, `document.body.matches(".flipped")`) {
		black, white = bo, again
	}
	black.ClickMove(11, 15)
	white.AwaitText("#headline", "Your move")
	white.confirm("#abort")
	black.AwaitText("#headline", "Game aborted")
}

func makeEachOffer(ann tab) {
	bo := meet(ann)
	offer := func(from, to tab, button, words, answer string) {
		from.Helper()
		from.Click(button)
		to.AwaitText("#offer", words)
		to.Click(answer)
		if answer == "#decline" {
			from.AwaitText("#notice", "declines")
		}
	}
	offer(ann, bo, "#draw", "Ann offers a draw", "#decline")
	offer(ann, bo, "#take-back", "Ann asks to take", "#decline")
	offer(bo, ann, "#take-back", "Bo asks to take", "#accept")
	bo.AwaitPlies(1)
	bo.ClickMove(22, 17)
	offer(ann, bo, "#draw", "Ann offers a draw", "#accept")
	ann.AwaitText("#detail", "agreed to a draw")

	first := ann.GameID()
	offer(ann, bo, "#rematch", "Ann offers a rematch", "#decline")
	offer(bo, ann, "#rematch", "Bo offers a rematch", "#accept")
	ann.AwaitGameAfter(first)
	bo.AwaitGameAfter(first)
	bo.ClickMove(11, 15)
	ann.AwaitText("#headline", "Your move")
	bo.Click("#resign") // out of turn, and while the other moves
	ann.ClickMove(23, 19)
	ann.AwaitPlies(2)
	bo.Click("#question-yes")
	ann.AwaitText("#headline", "You win")
}

func takeANameOfMarkup(ann tab) {
	const markup = "<img src=x onerror=alert(1)>"
	bo := ann.stranger(ann.Invite("name", markup))
	bo.AwaitText("#invitation", markup)
	bo.Click("#join")
	bo.AwaitText("#headline", "<img src=x")
	bo.Click(".brand")
	bo.AwaitText("#game-list", markup)
	bo.Await(`!document.querySelector("[onerror]")`)
}

//go:build integration

package web_test

import (
	"math"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/browsertest"
)

// afterRequests lets a page's requests to routes with that ending through, and
// then runs a script in place of passing the answer on. The script may await.
func (b tab) afterRequests(ending, script string) {
	b.Helper()
	b.run(`const send = fetch; window.fetch = async (path, options) => {
		const answer = await send(path, options);
		if (options.method === "POST" && path.endsWith("` + ending + `")) { ` + script + ` }
		return answer;
	}`)
}

func (b tab) clockText(bar string) string {
	b.Helper()
	return browsertest.Eval[string](b.Tab, `document.querySelector("%s .clock").textContent`, bar)
}

// wantClockHeld asks as a watcher, whose requests start no clock.
func (b tab) wantClockHeld() {
	b.Helper()
	time.Sleep(4 * time.Second) // longer than a page takes to report a look
	if view := b.state(); view.Clock.Running != "" || view.Ending != nil {
		b.Errorf("the clock is %+v, and the ending %+v", view.Clock, view.Ending)
	}
}

// awaitClock keeps the players at their pages until the clock runs.
func awaitClock(players ...tab) {
	players[0].site.await("the clock to run", func() bool {
		for _, b := range players {
			b.Press(browsertest.Escape)
		}
		return players[0].state().Clock.Running != ""
	})
}

func waitForASlowFriend(ann tab) {
	bo := meet(ann)
	bo.Close()
	ann.AwaitText("#top-player", "away")
	time.Sleep(6 * time.Second) // more than five times the site's wait for a timed game
	ann.AwaitText("#draw", "Offer draw")
	ann.ClickMove(8, 11)
	ann.AwaitText("#detail", "claim the win in 7 days")
	ann.awaitHidden("#claim, #abort")
}

func claimAnAbandonedGame(ann tab) {
	bo := meet(ann, "pace", "5+3")
	awaitClock(ann, bo)
	ann.ClickMove(8, 11)
	awaitClock(bo)
	ann.awaitHidden("#claim, #abort")
	bo.Close()
	ann.AwaitText("#top-player", "away")
	ann.confirm("#claim")
	ann.AwaitText("#detail", "White left the game")
}

func lookAwayFromAnInvitation(ann tab) {
	bo := ann.stranger(ann.Invite("pace", "5+3"))
	bo.Accept()
	ann.AwaitText("#detail", "The clock waits")
	ann.wantClockHeld()
	awaitClock(ann, bo)
}

func outliveTheServer(ann tab) {
	bo := meet(ann, "pace", "5+3")
	awaitClock(ann, bo)
	ann.Await(`document.querySelector("#bottom-player .clock").textContent !== %q`, ann.clockText("#bottom-player"))
	ann.Refusals, bo.Refusals = math.MaxInt, math.MaxInt
	ann.site.Stop()
	ann.AwaitText("#headline", "Not connected")
	ann.AwaitMarks("movable")
	// The page cannot tell a server that is down from one that counts on.
	ann.Await(`document.querySelector("#bottom-player .clock").textContent !== %q`, ann.clockText("#bottom-player"))

	ann.run(`const now = performance.now.bind(performance); performance.now = () => now() + 60_000`) // Ann has walked away
	ann.site.Start()
	ann.AwaitText("#headline", "Your move")
	ann.wantClockHeld()
	ann.ClickMove(8, 11)
	bo.ClickMove(22, 17)
	ann.AwaitPlies(4)
	ann.awaitHidden("#trouble")
}

func loseTheAnswerToAccept(ann tab) {
	bo := ann.stranger(ann.Invite())
	bo.afterRequests("/join", `throw new TypeError("lost")`)
	bo.Click("#join")
	ann.ClickMove(11, 15)
	bo.ClickMove(23, 19)
	ann.AwaitPlies(2)
}

func acceptAWithdrawnOffer(ann tab) {
	bo := meet(ann)
	bo.Refusals = 1
	ann.Click("#draw")
	bo.run(`const send = fetch; window.fetch = async (path, options) => {
		if (options.method === "POST") await new Promise((resolve) => (window.letThrough = resolve));
		return send(path, options);
	}`)
	bo.Click("#accept")
	ann.Click("#decline")
	bo.awaitHidden("#offer")
	bo.run("letThrough()")
	bo.AwaitText("#notice", "just changed")
	if view := ann.state(); view.Offer != nil || view.Ending != nil {
		ann.Errorf("offer %+v, ending %+v", view.Offer, view.Ending)
	}
}

func (b tab) seek(pace string) {
	b.Helper()
	b.FillSetup("opponent", "anyone", "pace", pace)
	b.Click("#setup-start")
	b.AwaitText("#seeking", pace)
}

func seekAnotherClock(ann tab) {
	bo := ann.stranger(ann.site.URL)
	ann.seek("3+2")
	ann.Click("#seek-bot")
	botGame := ann.AwaitGameAfter("")
	bo.seek("10+5")
	bo.AwaitText("#seek-others", "Play 3+2")
	ann.AwaitText("#seek-others", "Play 10+5")
	ann.Click("#seek-others button")
	if one, other := ann.AwaitGameAfter(botGame), bo.AwaitGameAfter(""); one != other {
		ann.Errorf("they are in games %s and %s", one, other)
	}
}

func acceptWhileSeeking(ann tab) {
	bo := ann.stranger(ann.site.URL)
	bo.Refusals = 1
	bo.seek("3+2")
	ann.site.awaitSought(`[{"clock_ms":180000`)
	bo.sibling(ann.Invite()).Accept()
	bo.AwaitText("#notice", "no longer waiting")
	bo.awaitHidden("#seeking")
	ann.site.awaitSought("[]")
}

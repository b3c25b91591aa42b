package club

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/owner"
)

// hidden is the same player, on a page that no one is looking at.
func (p player) hidden() player {
	p.Unseen = true
	return p
}

func TestTheClockWaitsForAHostWhoLooksAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		black := invite(t, oneMinute)
		black.connect(t)
		join(t, black.Game).connect(t)
		black.hidden().connect(t)
		time.Sleep(time.Hour)
		wantClock(t, black.Game, ClockView{60_000, 60_000, ""})
		black.see()
		time.Sleep(time.Second)
		wantClock(t, black.Game, ClockView{59_000, 60_000, "black"})
	})
}

func TestTheClockWaitsForAPlayerWhoMovedFirstAndLeft(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		black := invite(t, oneMinute)
		white := join(t, black.Game)
		time.Sleep(time.Hour)
		must(t, black.Move(black.cmd(), "11-15"))
		time.Sleep(time.Hour)
		must(t, white.Move(white.cmd(), "23-19"))
		time.Sleep(time.Hour)
		wantError(t, white.Claim(white.cmd()), "7 days")
		wantClock(t, black.Game, ClockView{60_000, 60_000, ""})
		black.see()
		wantClock(t, black.Game, ClockView{60_000, 60_000, "black"})
	})
}

func TestAfterARestartEachClockWaitsForItsPlayer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		black, white := startFriends(t, oneMinute, "11-15 23-19")
		time.Sleep(10*time.Second + heartbeat/2)
		// In the second run other games are played, and this one is never asked for.
		second := openClub(t, crash(black.club), time.Millisecond)
		startIn(t, second, Setup{Opponent: "human", TimeControl: TimeControl{ClockMS: 600_000}})
		time.Sleep(5 * time.Minute)

		black.Game = hold(t, openClub(t, crash(second), time.Millisecond), black.id)
		white.Game = black.Game
		black.hidden().connect(t)
		time.Sleep(5 * time.Minute)
		wantClock(t, black.Game, ClockView{50_000, 60_000, ""})

		must(t, black.Move(black.cmd(), "8-11"))
		time.Sleep(5 * time.Minute)
		wantClock(t, black.Game, ClockView{50_000, 60_000, ""})
		wantError(t, black.Claim(black.cmd()), "7 days")
		white.see()
		wantClock(t, black.Game, ClockView{50_000, 60_000, "white"})
	})
}

func TestAFlagThatFellBeforeARestartStands(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := start(t, Setup{Opponent: "human", TimeControl: oneMinute})
		g.locked(g.retire) // out of memory, so nothing stores the flag
		time.Sleep(2 * time.Minute)
		club := openClub(t, crash(g.club), time.Millisecond)
		if summary, err := club.Summary(g.id, Client{}); err != nil || summary.Ending == nil {
			t.Errorf("listed as %+v, with %v", summary, err)
		}
		wantEnding(t, hold(t, club, g.id), "white", "time", "Black ran out")
	})
}

func TestABotThatWasThinkingAtAStopLosesNoTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		first := newClub(t, time.Millisecond)
		g := startIn(t, first, Setup{Level: 1, TimeControl: oneMinute})
		g.locked(func() { // the move is stored, and the server stops before the bot begins
			must(t, g.play(g.played.Position().Moves()[0], g.now()))
			must(t, g.save())
		})
		club := openClub(t, crash(first), time.Millisecond)
		time.Sleep(time.Hour)
		again := hold(t, club, g.id)
		time.Sleep(time.Hour)
		if view := again.View(Client{Unseen: true}); view.Ending != nil || len(view.Positions) != 3 || view.Clock.Running != "" {
			t.Errorf("ending %+v after %d positions, with the clock %+v", view.Ending, len(view.Positions), view.Clock)
		}
	})
}

func TestALateLookDoesNotBringADeletedGameBack(t *testing.T) {
	first := start(t, Setup{Opponent: "human", TimeControl: oneMinute})
	g := hold(t, openClub(t, crash(first.club), time.Millisecond), first.id)
	must(t, g.Remove(Client{}, true, owner.Entry{}.Removal("")))
	see(g)
	_, err := g.club.Summary(g.id, Client{})
	wantErrorIs(t, err, ErrNoGame)
}

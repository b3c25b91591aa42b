package club

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestIdleGamesLeaveMemoryAndComeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		club := newClub(t, time.Millisecond)
		held := startIn(t, club, Setup{Opponent: "human"})
		timed, err := club.Start(Client{}, Setup{Opponent: "human", TimeControl: TimeControl{ClockMS: 60_000}})
		must(t, err)
		for range idleLimit / leastWeight {
			_, err := club.Start(Client{}, Setup{Opponent: "human"})
			must(t, err)
		}
		if club.games.byID[timed.ID] != nil || club.games.byID[held.id] == nil {
			t.Error("the wrong game left memory")
		}
		time.Sleep(10 * time.Second)
		wantClock(t, hold(t, club, timed.ID), ClockView{50_000, 60_000, "black"})
	})
}

// oneSearch is an allowance that any use exhausts.
type oneSearch chan struct{}

var errSpent = errors.New("spent")

func (o oneSearch) Spend(time.Duration) { o <- struct{}{} }

func (o oneSearch) Check() error {
	if len(o) > 0 {
		return errSpent
	}
	return nil
}

func TestEngineTimeIsChargedToTheClient(t *testing.T) {
	g, client := start(t, Setup{Level: fullStrength}), Client{Allowance: make(oneSearch, 9)}
	must(t, g.Move(Command{client, 1}, "11-15"))
	next := Command{client, awaitPerson(t, g).Version}
	wantErrorIs(t, g.Move(next, legalMove(g)), errSpent)
	_, err := g.Hint(t.Context(), next)
	wantErrorIs(t, err, errSpent)
	_, err = g.club.Start(client, Setup{Level: fullStrength})
	wantErrorIs(t, err, errSpent)
	_, err = g.club.Start(client, Setup{Level: fullStrength - 1})
	must(t, err)
}

func legalMove(g *Game) (move string) {
	g.locked(func() { move = g.played.Position().Moves()[0].String() })
	return move
}

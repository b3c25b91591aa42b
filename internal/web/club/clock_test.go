package club

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func wantClock(t *testing.T, g *Game, want ClockView) {
	t.Helper()
	if got := *see(g).Clock; got != want {
		t.Errorf("clock %+v, want %+v", got, want)
	}
}

func TestClockRunsForTheMoverAndRewinds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := start(t, Setup{Opponent: "human", TimeControl: TimeControl{ClockMS: 60_000, IncrementMS: 2000}})
		time.Sleep(10 * time.Second)
		playMoves(t, g, "11-15")
		time.Sleep(5 * time.Second)
		wantClock(t, g, ClockView{52_000, 55_000, "white"})
		playMoves(t, g, "23-19")
		time.Sleep(time.Second)

		must(t, g.TakeBack(cmd(g)))
		wantClock(t, g, ClockView{52_000, 60_000, "white"})

		time.Sleep(time.Second)
		must(t, g.Resign(cmd(g), ""))
		time.Sleep(time.Hour)
		wantClock(t, g, ClockView{52_000, 59_000, ""})
		wantEnding(t, g, "black", "resignation", "White resigned")
	})
}

func TestFlagFallsWithNoRequest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := start(t, Setup{Opponent: "human", TimeControl: TimeControl{ClockMS: 3000, IncrementMS: 1000}})
		began := time.Now()
		for view := range g.Watch(t.Context(), Client{}, nil) {
			if view.Ending != nil {
				break
			}
		}
		if waited := time.Since(began); waited != 3*time.Second {
			t.Errorf("the watcher heard after %v", waited)
		}
		wantEnding(t, g, "white", "time", "Black ran out of time")
		wantClock(t, g, ClockView{0, 3000, ""})
	})
}

func TestMoveAtTheFlagIsTooLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := start(t, Setup{Opponent: "human", TimeControl: TimeControl{ClockMS: 3000, IncrementMS: 1000}})
		time.Sleep(3 * time.Second)
		if err := g.Move(Command{Version: 1}, "11-15"); !errors.Is(err, ErrStale) {
			t.Errorf("error %v, want ErrStale", err)
		}
		wantEnding(t, g, "white", "time", "Black ran out of time")
	})
}

func TestEngineKeepsToItsClock(t *testing.T) {
	setup := Setup{Color: "white", Level: 8, TimeControl: TimeControl{ClockMS: 5000}, FEN: "B:W21,22,23,24,25,28,30,32:B1,3,5,6,8,9,11,12"}
	g := startIn(t, newClub(t, time.Hour), setup)
	if view := awaitPerson(t, g); len(view.Positions) != 2 {
		t.Errorf("the engine did not move: %+v", view.Ending)
	}
}

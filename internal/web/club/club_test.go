package club

import (
	"errors"
	"iter"
	"testing"
	"testing/synctest"
	"time"
)

func TestFullClubDropsWhatIsLeastMissed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		club := newClub(t, time.Millisecond)
		var games []*Game
		for range 2 * maxGames {
			games = append(games, startIn(t, club, Setup{Opponent: "human"}))
			if len(games) == 1 {
				playMoves(t, games[0], "11-15")
			}
			time.Sleep(time.Second)
		}
		for i, g := range games {
			_, err := club.Game(g.id)
			if kept := i == 0 || i > maxGames; kept != (err == nil) {
				t.Errorf("game %d: error %v, want kept %v", i, err, kept)
			}
		}
	})
}

func TestWatchedGamesAreNeverDropped(t *testing.T) {
	club := newClub(t, time.Millisecond)
	var leave func()
	for range maxGames {
		next, stop := iter.Pull(startIn(t, club, Setup{Opponent: "human"}).Watch(t.Context()))
		next()
		t.Cleanup(stop)
		leave = stop
	}
	if _, err := club.Start(Setup{}); !errors.Is(err, ErrBusy) {
		t.Errorf("error %v, want ErrBusy", err)
	}
	leave()
	startIn(t, club, Setup{})
}

func TestAdvisersAreBoundedAndDoNotHoldUpTheOpponent(t *testing.T) {
	club := newClub(t, time.Millisecond)
	for range maxAdvisers {
		w, err := club.advisers.borrow(t.Context(), task{level: fullStrength, lines: 1})
		must(t, err)
		defer club.advisers.giveBack(w)
	}
	g := startIn(t, club, Setup{Color: "white"})
	if _, err := g.Hint(t.Context(), awaitPerson(t, g).Version); !errors.Is(err, ErrBusy) {
		t.Errorf("error %v, want ErrBusy", err)
	}
}

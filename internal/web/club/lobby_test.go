package club

import (
	"context"
	"testing"
	"testing/synctest"
	"time"
)

// seekIn returns once the seeker is waiting or answered.
func seekIn(t *testing.T, club *Club, seek Seek) (answer chan pairing, leave func()) {
	ctx, leave := context.WithCancel(t.Context())
	answer = make(chan pairing, 1)
	go func() {
		view, err := club.Seek(ctx, seek)
		answer <- pairing{view, err}
	}()
	synctest.Wait()
	return answer, leave
}

func TestOnlyTwoPeopleWithOneClockArePaired(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		club := newClub(t, time.Millisecond)
		_, leave := seekIn(t, club, Seek{TimeControl: oneMinute})
		leave()
		firstTab, _ := seekIn(t, club, Seek{TimeControl: oneMinute, Seeker: "ann"})
		secondTab, _ := seekIn(t, club, Seek{TimeControl: oneMinute, Seeker: "ann", Name: "Ann"})
		wantErrorIs(t, (<-firstTab).err, ErrReplaced)
		otherClock, _ := seekIn(t, club, Seek{TimeControl: TimeControl{60_000, 1000}})
		if len(secondTab)+len(otherClock) > 0 || len(club.Sought()) != 2 {
			t.Fatalf("someone was paired; sought %v", club.Sought())
		}

		partner, _ := seekIn(t, club, Seek{TimeControl: oneMinute})
		ann, other := (<-secondTab).view, (<-partner).view
		if ann.ID != other.ID || ann.Seat == other.Seat || ann.Token == other.Token || ann.Players[ann.Seat].Name != "Ann" || ann.Clock.Running != "black" {
			t.Errorf("paired as %+v and %+v", ann, other)
		}
	})
}

func TestACrowdIsPairedOff(t *testing.T) {
	club, games := newClub(t, time.Millisecond), make(chan string)
	for range 100 {
		go func() {
			view, _ := club.Seek(t.Context(), Seek{})
			games <- view.ID
		}()
	}
	players := map[string]int{}
	for range 100 {
		players[<-games]++
	}
	for id, count := range players {
		if count != 2 {
			t.Errorf("game %q has %d players", id, count)
		}
	}
}

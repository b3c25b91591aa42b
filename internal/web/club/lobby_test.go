package club

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/owner"
)

// seekIn returns once the seeker is waiting or answered.
func seekIn(t *testing.T, club *Club, seek Seek) (answer chan pairing, leave func()) {
	ctx, leave := context.WithCancel(t.Context())
	answer = make(chan pairing, 1)
	go func() {
		view, err := club.Seek(ctx, Client{Owner: owner.ID(seek.Name)}, seek)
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
			view, _ := club.Seek(t.Context(), Client{}, Seek{})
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

func TestBeginningAGameWithAPersonEndsASeek(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		club := newClub(t, time.Millisecond)
		ann, bo := Client{Owner: "Ann"}, Client{Owner: "Bo"}
		endsSeeks := func(begin func(), names ...string) {
			t.Helper()
			var answers []chan pairing
			for i, name := range names {
				answer, _ := seekIn(t, club, Seek{Name: name, TimeControl: TimeControl{ClockMS: int64(1000 + i)}})
				answers = append(answers, answer)
			}
			begin()
			for _, answer := range answers {
				wantErrorIs(t, (<-answer).err, ErrPlaying)
			}
		}
		other, _ := seekIn(t, club, Seek{Name: "Cy"})
		_, err := club.Start(Client{Owner: "Cy"}, Setup{})
		must(t, err)

		var black, white player
		endsSeeks(func() {
			view, err := club.Start(ann, Setup{Opponent: "friend"})
			must(t, err)
			black = player{hold(t, club, view.ID), Client{Token: view.Token}}
		}, "Ann")
		endsSeeks(func() {
			view, err := black.Join(bo, "")
			must(t, err)
			white = player{black.Game, Client{Token: view.Token}}
		}, "Ann", "Bo")
		must(t, black.Resign(black.cmd(), ""))
		must(t, black.OfferRematch(black.cmd()))
		endsSeeks(func() { must(t, white.OfferRematch(white.cmd())) }, "Ann", "Bo")
		if len(other) > 0 {
			t.Errorf("a game against a bot, or someone else's, ended a seek: %v", (<-other).err)
		}
	})
}

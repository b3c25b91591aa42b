package club

import (
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

var oneMinute = TimeControl{ClockMS: 60_000}

func TestTheFirstToJoinTakesTheSeat(t *testing.T) {
	black := invite(t, TimeControl{})
	if view := see(black.Game); !view.Waiting || !view.Players["white"].Open || len(view.Routes) > 0 || view.Token != "" {
		t.Errorf("before anyone joins: %+v", view)
	}
	wantError(t, black.Move(black.cmd(), "11-15"), "not taken yet")
	_, err := black.Join(black.Client, "")
	wantErrorIs(t, err, ErrTaken)

	results := make(chan error)
	for range 10 {
		go func() {
			_, err := black.Join(Client{}, "")
			results <- err
		}()
	}
	seated := 0
	for range 10 {
		if err := <-results; err == nil {
			seated++
		} else {
			wantErrorIs(t, err, ErrTaken)
		}
	}
	if seated != 1 {
		t.Errorf("%d took the seat", seated)
	}
}

func TestEachMovesOnlyTheirOwnSide(t *testing.T) {
	black, white := startFriends(t, TimeControl{}, "")
	wantError(t, white.Move(white.cmd(), "11-15"), "not your turn")
	wantError(t, white.Resign(white.cmd(), "black"), "your own side")
	must(t, white.Resign(white.cmd(), ""))
	wantEnding(t, black.Game, "black", "resignation", "White resigned")
	if stored, _ := black.club.store.Get(gameBucket, black.id); strings.Contains(string(stored), black.Token) {
		t.Error("a token is in the store")
	}
}

func TestTheClockStartsWhenBothAreThere(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		black := invite(t, oneMinute)
		time.Sleep(time.Hour)
		join(t, black.Game).connect(t)
		time.Sleep(time.Hour)
		wantClock(t, black.Game, ClockView{60_000, 60_000, ""})
		black.connect(t)
		time.Sleep(time.Second)
		wantClock(t, black.Game, ClockView{59_000, 60_000, "black"})
	})
}

func TestAnAbandonedGameCanBeClaimedOrAborted(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		black, white := startFriends(t, TimeControl{ClockMS: 3_600_000}, "11-15 23-19")
		black.connect(t)
		leave := white.connect(t)
		time.Sleep(5 * time.Minute)
		wantError(t, black.Abort(black.cmd()), "only if it is abandoned")

		leave()
		left := time.Now()
		var heard []time.Duration
		for view := range black.Watch(t.Context(), black.Client, nil) {
			if !*view.Players["white"].Connected {
				heard = append(heard, time.Since(left))
			}
			if view.CanClaim && view.CanAbort {
				break
			}
			wantError(t, black.Claim(black.cmd()), "away for 60 seconds")
		}
		if want := []time.Duration{afterStream, afterStream + time.Minute}; !reflect.DeepEqual(heard, want) {
			t.Errorf("Black heard after %v, want %v", heard, want)
		}

		white.see() // White is back
		wantError(t, black.Claim(black.cmd()), "away for")
		time.Sleep(2 * time.Minute)
		must(t, black.Claim(black.cmd()))
		wantEnding(t, black.Game, "black", "abandoned", "White left")
	})
}

func TestAbortBeforeBothHaveMoved(t *testing.T) {
	black, white := startFriends(t, TimeControl{}, "11-15")
	wantError(t, black.Claim(black.cmd()), "abort it instead")
	must(t, white.Abort(white.cmd()))
	wantEnding(t, black.Game, "", "aborted", "White called")
	wantPDN(t, black.Game, `[Result "*"]`, `[Black "Ann"]`, `[White "Bo"]`)

	maker := invite(t, TimeControl{})
	must(t, maker.Abort(maker.cmd()))
	_, err := maker.Join(Client{}, "")
	wantErrorIs(t, err, ErrTaken)
}

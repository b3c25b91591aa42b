package club

import (
	"reflect"
	"testing"
	"testing/synctest"
	"time"
)

func TestAGameWithNoClockWaitsAWeekForAMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		black, white := startFriends(t, TimeControl{}, "11-15 23-19")
		time.Sleep(patience - time.Hour)
		if view := white.see(); view.CanClaim || view.CanAbort || !view.CanOfferDraw || view.ClaimInMS != time.Hour.Milliseconds() {
			t.Errorf("view %+v", view)
		}
		wantError(t, white.Claim(white.cmd()), "7 days without a move")

		left := crash(black.club)
		time.Sleep(2 * patience) // in which Black could not have moved
		black.Game = hold(t, openClub(t, left, time.Millisecond), black.id)
		white.Game = black.Game
		wantError(t, white.Claim(white.cmd()), "7 days without a move")

		time.Sleep(time.Hour + idleBeat)
		wantError(t, black.Claim(black.cmd()), "it is your move")
		wantError(t, white.Abort(white.cmd()), "cannot be aborted")
		must(t, white.Claim(white.cmd()))
		wantEnding(t, black.Game, "white", "abandoned", "Black left")
	})
}

func TestATimedGameCanBeClaimedFromTheAbsentPlayerToMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		black, white := startFriends(t, TimeControl{ClockMS: 3_600_000}, "11-15 23-19")
		black.connect(t)
		time.Sleep(5 * time.Minute) // White is away, but keeps no one waiting
		wantError(t, black.Claim(black.cmd()), "it is your move")
		must(t, black.Move(black.cmd(), "8-11"))
		wantError(t, black.Claim(black.cmd()), "away for 60 seconds")

		leave := white.connect(t)
		time.Sleep(5 * time.Minute)
		leave()
		left := time.Now()
		var heard []time.Duration
		for view := range black.Watch(t.Context(), black.Client, nil) {
			if !*view.Players["white"].Connected {
				heard = append(heard, time.Since(left))
			}
			if view.CanClaim {
				break
			}
		}
		if want := []time.Duration{afterStream, afterStream + time.Minute}; !reflect.DeepEqual(heard, want) {
			t.Errorf("Black heard after %v, want %v", heard, want)
		}

		white.see() // White is back
		wantError(t, black.Claim(black.cmd()), "away for")
		time.Sleep(2 * time.Minute)
		wantError(t, black.Abort(black.cmd()), "cannot be aborted")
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

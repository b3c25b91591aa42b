package club

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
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
	if stored, _ := black.club.store.Get(Bucket, black.id); strings.Contains(string(stored), black.Token) {
		t.Error("a token is in the store")
	}
}

func TestTakingASeatIsSafeToRepeat(t *testing.T) {
	black := invite(t, TimeControl{})
	join(t, black.Game)
	before := see(black.Game).Version
	view, err := black.Join(Client{SeatKeys: []string{black.Seats[board.White].Key}}, "Bo")
	if err != nil || view.Seat != "white" || view.Version != before {
		t.Errorf("got %+v and %v", view, err)
	}
}

package club

import (
	"testing"
	"testing/synctest"
	"time"
)

func wantOffer(t *testing.T, p player, want string) {
	t.Helper()
	var got string
	if offer := p.see().Offer; offer != nil {
		got = offer.Kind + " by " + offer.By
	}
	if got != want {
		t.Errorf("the offer is %q, want %q", got, want)
	}
}

func TestDrawOffers(t *testing.T) {
	black, white := startFriends(t, TimeControl{}, "11-15 23-19")
	for range 2 { // no one accepts their own offer
		must(t, black.OfferDraw(t.Context(), black.cmd()))
	}
	must(t, white.Decline(white.cmd()))
	wantError(t, black.OfferDraw(t.Context(), black.cmd()), "was declined")

	onItsWay := black.cmd()
	must(t, white.OfferDraw(t.Context(), white.cmd()))
	must(t, black.Move(onItsWay, "8-11"))
	wantOffer(t, black, "")

	must(t, white.OfferDraw(t.Context(), white.cmd()))
	must(t, white.Move(white.cmd(), "22-17"))
	wantOffer(t, black, "draw by white")
	must(t, black.OfferDraw(t.Context(), black.cmd()))
	wantEnding(t, black.Game, "", "agreement", "agreed")
}

func TestTakeBackReturnsToTheAskersMove(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		black, white := startFriends(t, oneMinute, "11-15")
		wantError(t, white.TakeBack(white.cmd()), "no move to take back")
		time.Sleep(5 * time.Second)
		must(t, white.Move(white.cmd(), "23-19"))

		crossing := white.cmd()
		must(t, black.TakeBack(black.cmd()))
		wantErrorIs(t, white.TakeBack(crossing), ErrStale)
		wantOffer(t, white, "take-back by black")
		must(t, white.TakeBack(white.cmd()))
		if view := black.see(); len(view.Positions) != 1 || view.Offer != nil {
			t.Errorf("view %+v", view)
		}
		wantClock(t, black.Game, ClockView{60_000, 60_000, "black"})
	})
}

func TestRematchExchangesTheSeats(t *testing.T) {
	black, white := startFriends(t, oneMinute, "11-15")
	wantError(t, black.OfferRematch(black.cmd()), "only when the game is over")
	must(t, black.Resign(black.cmd(), ""))
	wantError(t, black.TakeBack(black.cmd()), "the game is over")
	must(t, black.OfferRematch(black.cmd()))
	must(t, black.Decline(black.cmd())) // withdrawn
	must(t, white.OfferRematch(white.cmd()))
	must(t, black.OfferRematch(black.cmd()))
	wantError(t, white.OfferRematch(white.cmd()), "has begun")

	next := hold(t, black.club, white.see().Rematch)
	if view := next.View(white.Client); view.Seat != "black" || view.Players["black"].Name != "Bo" || view.Clock.Running != "" {
		t.Errorf("with one player there: %+v", view)
	}
	if view := next.View(black.Client); view.Seat != "white" || view.Clock.Running != "black" || len(view.Positions) != 1 {
		t.Errorf("with both: %+v", view)
	}
}

func TestAcceptingAWithdrawnOfferOffersNothing(t *testing.T) {
	for kind, send := range map[string]func(player, Command) error{
		offerDraw:     func(p player, c Command) error { return p.OfferDraw(t.Context(), c) },
		offerTakeBack: player.TakeBack,
		offerRematch:  player.OfferRematch,
	} {
		black, white := startFriends(t, TimeControl{}, "11-15 23-19")
		if kind == offerRematch {
			must(t, black.Resign(black.cmd(), ""))
		}
		must(t, send(black, black.cmd()))
		accepting := white.cmd()
		must(t, black.Decline(black.cmd()))
		wantErrorIs(t, send(white, accepting), ErrStale)
		wantOffer(t, white, "")
		must(t, send(white, white.cmd()))
		wantOffer(t, black, kind+" by white")
	}
}

package club

import (
	"compress/gzip"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kelso-checkers/kelso/internal/web/store"
)

func TestDowntimeIsChargedToNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		black, white := startFriends(t, oneMinute, "11-15 23-19 8-11")
		must(t, black.OfferDraw(t.Context(), black.cmd()))
		time.Sleep(10*time.Second + heartbeat/2)
		left := crash(black.club)
		time.Sleep(24 * time.Hour)

		club := openClub(t, left, time.Millisecond)
		time.Sleep(time.Hour) // before anyone asks for the game
		white.Game = hold(t, club, white.id)
		wantClock(t, white.Game, ClockView{60_000, 50_000, ""})
		wantOffer(t, white, "draw by black")
		if view := white.see(); view.Seat != "white" || *view.Players["black"].Connected {
			t.Errorf("view %+v", view)
		}
		wantClock(t, white.Game, ClockView{60_000, 50_000, "white"})
		time.Sleep(50 * time.Second)
		wantEnding(t, white.Game, "black", "time", "White ran out")
	})
}

func TestEveryKindOfGameComesBackAsItWas(t *testing.T) {
	played := start(t, Setup{Opponent: "human", Start: "three-move", TimeControl: oneMinute})
	must(t, played.Resign(cmd(played), ""))
	loaded := load(t, `[Event "Club night"] [Black "José"] {first} 1. 11-15 {the usual} (1. 9-14) 23-19 *`)
	playMoves(t, loaded, "8-11")
	for _, g := range []*Game{played, loaded, start(t, Setup{Name: "Ann", FEN: "B:W14,15,22,23:BK10"})} {
		view, text := see(g), g.PDN()
		again := hold(t, openClub(t, crash(g.club), g.club.moveTime), g.id)
		if !reflect.DeepEqual(see(again), view) || again.PDN() != text {
			t.Errorf("%+v\n%s\ncame back as %+v\n%s", view, text, see(again), again.PDN())
		}
	}
}

func TestTheBotGoesOnAfterARestart(t *testing.T) {
	g := startIn(t, newClub(t, time.Hour), Setup{Color: "white", Level: 8, FEN: "B:W21,22,23,24,25,28,30,32:B1,3,5,6,8,9,11,12"})
	again := hold(t, openClub(t, crash(g.club), time.Millisecond), g.id)
	if view := awaitPerson(t, again); len(view.Positions) != 2 {
		t.Errorf("view %+v", view)
	}
}

func TestAFullDiskRefusesTheMoveAndCostsNoTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		black, white := startFriends(t, oneMinute, "11-15")
		before := white.see()
		setFull(black.club, true)
		time.Sleep(time.Hour + time.Second)
		wantErrorIs(t, white.Move(white.cmd(), "23-19"), store.ErrUnwritable)
		if view := white.see(); view.Version != before.Version || len(view.Positions) != 2 || view.Trouble == "" {
			t.Errorf("view %+v", view)
		}
		setFull(black.club, false)
		must(t, white.Move(white.cmd(), "22-18"))
		wantClock(t, white.Game, ClockView{60_000, 60_000, "black"})
		if view := black.see(); view.Positions[2].Move != "22-18" || view.Trouble != "" {
			t.Errorf("view %+v", view)
		}
	})
}

// The sample was written by the first release with a store. Never write it again.
func TestFormat1StillOpens(t *testing.T) {
	packed, err := os.Open("testdata/format-1.db.gz")
	must(t, err)
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	must(t, err)
	contents, err := io.ReadAll(unpacked)
	must(t, err)
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, store.FileName), contents, 0o600))
	data, err := store.Open(folder, slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(func() { data.Close() })
	club := openClub(t, data, time.Millisecond)

	white := player{hold(t, club, "sqjv5nwtg3h7k2noomykryp4od"), Client{Token: "6YS3PIMHFRVDE7PZZVMSXFJ7EQ"}}
	wantOffer(t, white, "take-back by black")
	must(t, white.TakeBack(white.cmd()))
	if view := white.see(); len(view.Positions) != 3 || view.Turn != "black" || view.Clock.WhiteMS < 10_000_000 {
		t.Errorf("view %+v", view)
	}
	wantPDN(t, white.Game, `[Black "Ann"]`, `[White "José"]`, `[TimeControl "10800+3"]`, "11-15 {[%clk 3:00:0")
	wantPDN(t, hold(t, club, "s5va2gy2yjxmkh6q46oavp2qm2"), `[White "Halley"]`, `[Result "0-1"]`, `[Termination "Black resigned."]`)
	wantPDN(t, hold(t, club, "5d3hc6m5m4dyycyb5z7ihmvbvs"), "11-15 {the usual}", "9-14")
}

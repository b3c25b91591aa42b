package club

import (
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func wantPDN(t *testing.T, g *Game, parts ...string) {
	t.Helper()
	text := g.PDN()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %s in:\n%s", part, text)
		}
	}
}

func TestSavedGameLoadsAgain(t *testing.T) {
	g := start(t, Setup{Opponent: "human", FEN: "W:W18,K30:B1,K9", TimeControl: TimeControl{ClockMS: 600_000, IncrementMS: 1500}})
	playMoves(t, g, "18-15 9-14")
	must(t, g.Resign(cmd(g), ""))
	wantPDN(t, g, `[Result "1-0"]`, `[TimeControl "600+1.5"]`, `[Termination "White resigned."]`)

	again := load(t, g.PDN())
	if got, want := see(again).Positions, see(g).Positions; !slices.EqualFunc(got, want, func(a, b PositionView) bool { return a.FEN == b.FEN }) {
		t.Errorf("positions %v, want %v", got, want)
	}
}

func TestTakingBackClearsARecordedResult(t *testing.T) {
	g := load(t, `[FEN "B:W14,22:B9"] [Result "1-0"] [Termination "No pieces."] 1. 9x18x25 *`)
	wantEnding(t, g, "black", "no-moves", "no pieces")
	must(t, g.TakeBack(Command{Version: 1}))
	wantPDN(t, g, `[Result "*"]`)
	if strings.Contains(g.PDN(), "Termination") {
		t.Errorf("the reason outlived the result:\n%s", g.PDN())
	}
}

func TestNamesInTheRecord(t *testing.T) {
	for _, bot := range Bots() {
		wantPDN(t, start(t, Setup{Level: bot.Level}), `[White "`+bot.Name+`"]`, `[WhiteType "program"]`)
	}
	g := start(t, Setup{Name: " A\\\"]\n[Result \"1-0\"] {José "})
	record, err := readRecord(g.PDN())
	must(t, err)
	if name := record.Tag("Black"); !strings.HasPrefix(name, `A\"`) || !strings.HasSuffix(name, "José") || record.Tag("Result") != "*" {
		t.Errorf("%q came back from\n%s", record.Tag("Black"), g.PDN())
	}
}

func TestASavedGameHasEachMovesClockTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := start(t, Setup{Opponent: "human", Moves: "11-15", TimeControl: TimeControl{ClockMS: 3_600_000, IncrementMS: 2000}})
		for i, move := range []string{"23-19", "8-11", "22-18"} {
			time.Sleep(time.Duration(1+10*i) * time.Second)
			playMoves(t, g, move)
		}
		must(t, g.TakeBack(cmd(g)))
		time.Sleep(time.Minute)
		playMoves(t, g, "22-17")
		time.Sleep(time.Hour) // Black's flag falls
		const want = "1. 11-15 23-19 {[%clk 1:00:01]} 2. 8-11 {[%clk 0:59:51]} 22-17 {[%clk 0:59:03]}"
		if got := strings.Join(strings.Fields(g.PDN()), " "); !strings.Contains(got, want) || !strings.Contains(got, "Black ran out") {
			t.Errorf("got %s\nwant %s", got, want)
		}
	})
}

package club

import (
	"slices"
	"strings"
	"testing"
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
	if got, want := see(again).Positions, see(g).Positions; !slices.Equal(got, want) {
		t.Errorf("positions %v, want %v", got, want)
	}
	wantEnding(t, again, "black", "recorded", "White lost")
}

func TestLoadedGameKeepsItsNotesAndPlaysOn(t *testing.T) {
	g := load(t, `[Event "Club night"] [Black "Ann"] [Site "Here"] 1. 11-15 {the usual} (1. 9-14) 23-19 *`)
	view := see(g)
	if view.Title != "Club night" || view.Players["black"].Name != "Ann" || view.Positions[1].Comment != "the usual" {
		t.Errorf("view %+v", view)
	}
	playMoves(t, g, "8-11")
	wantPDN(t, g, `[Site "Here"]`, "{the usual}", "9-14", "2. 8-11", `[Result "*"]`)
}

func TestDescribe(t *testing.T) {
	for text, want := range map[string]string{
		`[Black "Ann"] [White "?"] [Event "Open"] [Date "1847-??-??"] [Result "1-0"] 1. 11-15 *`: "Ann – White, Open, 1847, 1-0",
		`[Black "?"] [Event "?"] [Date "????.??.??"] 1. 11-15 *`:                                 "Untitled",
	} {
		if got := Describe(load(t, text).loaded); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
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

func TestRecordedResultOutranksARepetition(t *testing.T) {
	g := load(t, `[FEN "B:WK32:BK1"] [Result "0-1"] `+strings.Repeat("1-5 32-28 5-1 28-32 ", 2)+"*")
	wantEnding(t, g, "white", "recorded", "Black lost")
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

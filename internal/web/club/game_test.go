package club

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
)

func TestEndingsOnTheBoard(t *testing.T) {
	for _, c := range []struct{ fen, moves, winner, reason, text string }{
		{"B:W14,22:B9", "9x18x25", "black", "no-moves", "White has no pieces left"},
		{"W:W31,32:B28", "31-26", "white", "no-moves", "Black is blocked"},
		{"B:WK32:BK1", strings.Repeat("1-5 32-28 5-1 28-32 ", 2), "", "repetition", "third time"},
	} {
		g := start(t, Setup{Opponent: "human", FEN: c.fen})
		playMoves(t, g, c.moves)
		wantEnding(t, g, c.winner, c.reason, c.text)
		wantError(t, g.Move(cmd(g), "1-5"), "the game is over")

		must(t, g.TakeBack(cmd(g)))
		if view := see(g); view.Ending != nil || len(view.Routes) == 0 {
			t.Errorf("%s: taking back left the ending %+v", c.fen, view.Ending)
		}
	}
}

func TestFortyMoveRule(t *testing.T) {
	// The kings walk rounds of different lengths, so that no position comes three times.
	rounds := [2][]int{{1, 5, 9, 14, 10, 6}, {32, 28, 24, 27, 31, 26, 30, 25, 29, 25, 30, 26, 31, 27}}
	g := start(t, Setup{Opponent: "human", FEN: "B:WK32:BK1"})
	for ply := range board.QuietLimit {
		if got := see(g).QuietPlies; got != ply {
			t.Fatalf("count %d after %d plies", got, ply)
		}
		round, step := rounds[ply%2], ply/2
		playMoves(t, g, fmt.Sprintf("%d-%d", round[step%len(round)], round[(step+1)%len(round)]))
	}
	wantEnding(t, g, "", "forty-moves", "Forty moves")
}

func TestRoutesHoldBothWaysRoundARing(t *testing.T) {
	view := see(start(t, Setup{Opponent: "human", FEN: "B:W14,15,22,23:BK10"}))
	slices.SortFunc(view.Routes, slices.Compare)
	if got := fmt.Sprint(view.Routes); got != "[[10 17 26 19 10] [10 19 26 17 10]]" || !view.MustCapture {
		t.Errorf("routes %s, must capture %v", got, view.MustCapture)
	}
}

func TestThreeMoveOpeningIsBallotedAndStays(t *testing.T) {
	g := start(t, Setup{Opponent: "human", Start: "three-move"})
	view := see(g)
	balloted := func(o ballots.Opening) bool { return o.Position().String() == view.Positions[3].FEN }
	if len(view.Positions) != 4 || !slices.ContainsFunc(ballots.ThreeMove(), balloted) {
		t.Errorf("the game begins %v", view.Positions)
	}
	wantError(t, g.TakeBack(Command{Version: view.Version}), "no move to take back")
}

func TestTakeBackAgainstTheEngineReturnsToThePerson(t *testing.T) {
	g := start(t, Setup{Color: "white", Level: 1})
	before := awaitPerson(t, g)
	wantError(t, g.TakeBack(Command{Version: before.Version}), "no move to take back")
	playMoves(t, g, "21-17")
	must(t, g.TakeBack(Command{Version: awaitPerson(t, g).Version}))
	if after := see(g); !slices.Equal(after.Positions, before.Positions) {
		t.Errorf("positions %v, want %v", after.Positions, before.Positions)
	}
}

func TestEnginePlaysAtTheChosenLevel(t *testing.T) {
	g := start(t, Setup{Color: "white", Level: 2})
	awaitPerson(t, g)
	if level, err := g.club.weakBots.idle[0].Option("Level"); level != "2" {
		t.Errorf("level %q, error %v", level, err)
	}
}

func TestChangeStopsTheEngineThinking(t *testing.T) {
	club := newClub(t, time.Hour)
	g := startIn(t, club, Setup{Level: 8, FEN: "B:W21,22,23,24,25,28,30,32:B1,3,5,6,8,9,11,12"})
	playMoves(t, g, "11-15")
	version := cmd(g)
	wantError(t, g.Move(version, "22-18"), "the engine's turn")
	wantError(t, g.OfferDraw(t.Context(), version), "the engine's turn")
	must(t, g.Resign(version, ""))
	club.strongBot.close() // waits for the search
	wantEnding(t, g, "white", "resignation", "Black resigned")
	wantError(t, g.TakeBack(cmd(g)), "the game is over")
	if got := len(see(g).Positions); got != 2 {
		t.Errorf("%d positions: the engine moved after the end", got)
	}
}

func TestEngineAcceptsADrawOnlyWhenNotBetter(t *testing.T) {
	for fen, accepts := range map[string]bool{
		"B:WK32:BK1":                     true,
		"B:W29,32:B1,2,3,4,5,6":          true,
		"B:W27,28,29,30,31,32:B1,4":      false,
		"B:W14,25,26,27,28,29,30,32:B10": false, // a forced move must still be judged
	} {
		g := start(t, Setup{Level: 1, FEN: fen})
		must(t, g.OfferDraw(t.Context(), Command{Version: 1}))
		if accepts {
			wantEnding(t, g, "", "agreement", "agreed")
		} else if view := see(g); view.Ending != nil || view.Version != 1 {
			t.Errorf("%s: the offer changed the game: %+v", fen, view.Ending)
		}
	}
}

func TestHintTakesEverything(t *testing.T) {
	g := start(t, Setup{Level: 1, FEN: "B:W6,14,22:B1,9"})
	move, err := g.Hint(t.Context(), Command{Version: 1})
	must(t, err)
	if move.String() != "1x10x17x26" {
		t.Errorf("hint %v", move)
	}
	if _, err := g.Hint(t.Context(), Command{Version: 2}); !errors.Is(err, ErrStale) {
		t.Errorf("error %v, want ErrStale", err)
	}
}

func TestSetupRefusals(t *testing.T) {
	club := newClub(t, time.Millisecond)
	for text, setup := range map[string]Setup{
		"level must be from 1 to 8, not 9": {Level: 9},
		"level must be":                    {Level: -1},
		`not "red"`:                        {Color: "red"},
		`not "cat"`:                        {Opponent: "cat"},
		`not "late"`:                       {Start: "late"},
		"not both":                         {Start: "usual", FEN: "B:W32:B1"},
		"already over":                     {FEN: "B:W22:B", Playable: true},
		"Black has no pieces":              {FEN: "W:W22:B"},
		"White is blocked":                 {Opponent: "friend", FEN: "W:W5:B1"},
		"illegal move":                     {Moves: "11-15 11-15"},
		"40 characters":                    {Name: strings.Repeat("é", 41)},
		"control characters":               {Name: "Ann\u202e"},
		"square 33":                        {FEN: "B:W33:B1"},
		"clock_ms must be":                 {TimeControl: TimeControl{ClockMS: 1 << 62}},
		"increment_ms must be":             {TimeControl: TimeControl{ClockMS: 1000, IncrementMS: -1}},
		"increment_ms needs clock_ms":      {TimeControl: TimeControl{IncrementMS: 1000}},
	} {
		_, err := club.Start(Client{}, setup)
		wantError(t, err, text)
	}
	if len(club.games.byID) != 0 {
		t.Errorf("%d games were made", len(club.games.byID))
	}
}

func TestTypedMoves(t *testing.T) {
	position, err := board.ParseFEN("B:W14,22,32:B4,9")
	must(t, err)
	for _, text := range []string{"9x18x25", " 9 - 25 ", "9 18 25", "9 x 18 X 25", "9x 25", "9 x25", "9×25", "9–25"} {
		if move, err := parseTyped(position, text); move.String() != "9x18x25" {
			t.Errorf("%q is %v, error %v", text, move, err)
		}
	}
	if _, err := parseTyped(position, "4 - 8"); err == nil || err.Error() != "illegal move 4-8: Black must capture: 9x18x25" {
		t.Errorf("error %v", err)
	}
}

func TestEitherSideResignsAtOneBoard(t *testing.T) {
	g := start(t, Setup{Opponent: "human"})
	must(t, g.Resign(cmd(g), "white"))
	wantEnding(t, g, "black", "resignation", "White resigned")

	g = start(t, Setup{})
	wantError(t, g.Resign(cmd(g), "white"), "your own side")
}

func TestAGamesSetupMakesItAgain(t *testing.T) {
	for _, setup := range []Setup{
		{Opponent: "human", Start: "three-move", TimeControl: TimeControl{60_000, 1000}},
		{Color: "white", Level: 2, FEN: "w:w22:b18"},
	} {
		first := see(start(t, setup))
		again := see(start(t, *first.Setup))
		if !slices.Equal(again.Positions, first.Positions) || *again.Setup != *first.Setup || again.Setup.TimeControl != setup.TimeControl {
			t.Errorf("%+v gave %+v", setup, again)
		}
	}
}

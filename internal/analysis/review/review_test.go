package review

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// thrownAway is a proven win for White, until 27-24 gives a second man for nothing.
const thrownAway = `[Event "Club night"]
[FEN "W:W19,27,31:B5,12,17"]
1... 19-16 {mine} (1... 27-23 {also mine}) 2. 12x19 27-24 3. 19x28 *`

var limits = engine.Limits{Nodes: 5000}

func read(t *testing.T, text string) *pdn.Game {
	t.Helper()
	game, err := pdn.NewReader(strings.NewReader(text), "").Next()
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func newEngine(t *testing.T) *engine.Engine {
	t.Helper()
	e := engine.New()
	t.Cleanup(e.Close)
	if err := errors.Join(e.SetOption("Hash", "1"), e.SetOption("EndgamePath", "")); err != nil {
		t.Fatal(err)
	}
	return e
}

func annotated(t *testing.T, text string) (*pdn.Game, []Move) {
	t.Helper()
	game := read(t, text)
	moves, err := Game(t.Context(), newEngine(t), Request{Game: game.Replay(), Result: game.Result(), Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	Annotate(game, moves, limits)
	return game, moves
}

func TestFindsTheBlunder(t *testing.T) {
	_, moves := annotated(t, thrownAway)
	for i, m := range moves {
		if blunder := i == 2; m.Ply != i+1 || (m.Mark == Blunder) != blunder || m.Holds() == blunder || m.Losing != blunder {
			t.Errorf("ply %d: got %+v", i+1, m.Record())
		}
	}
	if got := moves[2].Record(); got.BestMove != "27-23" || got.BestChances.Win != 1 || got.Move != "27-24" {
		t.Errorf("got %+v, want the proven win by 27-23", got)
	}
}

func TestAnnotateKeepsWhatTheUserWrote(t *testing.T) {
	game, _ := annotated(t, strings.Replace(thrownAway, "27-24", "27-24! $3", 1))
	text := strings.Join(strings.Fields(game.String()), " ")
	for _, want := range []string{
		`[Event "Club night"]`, "19-16! {mine} (1... 27-23 {also mine})", "{Kelso: White wins",
		"27-24! $3 (2... 27-23 {Kelso: White wins", ", a blunder (??), the losing move; 27-23 was better. Black takes one at once, with 19x28.}",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is missing from\n%s", want, text)
		}
	}
}

func TestSecondReviewReplacesTheFirst(t *testing.T) {
	for _, text := range []string{thrownAway, strings.Replace(thrownAway, "27-24", "27-24??", 1)} {
		once, _ := annotated(t, text)
		twice, _ := annotated(t, once.String())
		if once.String() != twice.String() || len(twice.Warnings) > 0 {
			t.Errorf("once:\n%v\ntwice, with warnings %v:\n%v", once, twice.Warnings, twice)
		}
		for i := range twice.Main.Plies {
			removeOwnNotes(&twice.Main.Plies[i])
		}
		if got, want := twice.Main.Text(1), read(t, text).Main.Text(1); got != want {
			t.Errorf("without Kelso's notes:\n%s\nwant\n%s", got, want)
		}
	}
}

func TestSecondReviewKeepsMovesAddedToABetterLine(t *testing.T) {
	game, moves := annotated(t, thrownAway)
	moves[2].Best.Moves = moves[2].Best.Moves[:3]
	Annotate(game, moves, limits)
	const written = "3-ply line to 31x22x13} 3. 19x26 31x22x13"
	once := strings.Join(strings.Fields(game.String()), " ")
	for added, kept := range map[string]bool{"": false, " 4. 5-9": true} {
		twice, _ := annotated(t, strings.Replace(once, written, written+added, 1))
		if got := strings.Join(strings.Fields(twice.String()), " "); strings.Contains(got, written+added+")") != kept {
			t.Errorf("with %q added:\n%s", added, got)
		}
	}
}

func TestProgressAndCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var plies []int
	game := read(t, thrownAway).Replay()
	_, err := Game(ctx, newEngine(t), Request{Game: game, Limits: limits, Progress: func(m Move) {
		if plies = append(plies, m.Ply); len(plies) == 2 {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) || !slices.Equal(plies, []int{4, 3}) || game.Plies() != 4 {
		t.Errorf("got %v after plies %v, and the game has %d", err, plies, game.Plies())
	}
}

func fixture(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func lastComment(ply pdn.Ply) string { return ply.Notes[len(ply.Notes)-1].Text }

func TestAWinIsCountedFromAfterTheMove(t *testing.T) {
	game, _ := annotated(t, `[FEN "W:WK26:BK29"] 26-22 29-25 22x29 *`)
	for i, want := range []string{"Kelso: White wins in 1", "Kelso: White wins in 1", "Kelso: White wins"} {
		if got := lastComment(game.Main.Plies[i]); got != want {
			t.Errorf("ply %d: got %q, want %q", i+1, got, want)
		}
	}
}

func TestARepetitionThatThrowsAWinAwayIsABlunder(t *testing.T) {
	_, moves := annotated(t, fixture(t, "repetition-throws-table-win.pdn"))
	if last := moves[len(moves)-1]; last.Mark != Blunder || last.Played.Score != 0 || last.Played.Chances.Draw != 1 || last.Best.Chances.Win != 1 {
		t.Errorf("got %+v", last.Record())
	}
}

func TestADrawThatThePlayersIgnoredIsIgnored(t *testing.T) {
	_, moves := annotated(t, strings.Replace(fixture(t, "repetition-throws-table-win.pdn"), "*", "5. 28-32 *", 1))
	for _, m := range moves {
		if m.Mark != "" || m.Played.Score.Proven() == board.Unknown {
			t.Errorf("got %+v", m.Record())
		}
	}
}

func TestTheLosingMoveDoesNotDependOnTheLimit(t *testing.T) {
	game := read(t, fixture(t, "unstable-losing-move.pdn"))
	for _, nodes := range []uint64{500, 4000} {
		moves, err := Game(t.Context(), newEngine(t), Request{Game: game.Replay(), Result: game.Result(), Limits: engine.Limits{Nodes: nodes}})
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range moves {
			if m.Losing != (m.Ply == 11) || m.Losing && (!m.Played.lost() || m.Best.lost() || m.Mark == "") {
				t.Errorf("at %d nodes: %+v", nodes, m.Record())
			}
			if m.Mark == Blunder && m.Ply < 11 {
				t.Errorf("at %d nodes the opening has a blunder: %+v", nodes, m.Record())
			}
			if !m.Holds() && (m.Played.Score >= m.Best.Score || len(m.Best.Moves) < 2) {
				t.Errorf("at %d nodes the mark has no grounds: %+v", nodes, m.Record())
			}
		}
	}
}

func TestOnlyALostGameHasALosingMove(t *testing.T) {
	const start = `[FEN "W:W19,27,31:B5,12,17"] `
	for name, test := range map[string]struct {
		text string
		want int // the ply, or 0 for none
	}{
		"with no result":       {start + "19-16 12x19 27-24 19x28 *", 3},
		"resigned at once":     {start + "19-16 12x19 27-24 1-0", 3},
		"drawn all the same":   {start + "19-16 12x19 27-24 19x28 1/2-1/2", 0},
		"lost on time":         {"11-15 23-19 8-11 1-0", 0},
		"lost from the start":  {start + "19-16 12x19 27-23 19x26 31x13 0-1", 0},
		"with no moves at all": {start + "1-0", 0},
	} {
		_, moves := annotated(t, test.text)
		if got := slices.IndexFunc(moves, func(m Move) bool { return m.Losing }) + 1; got != test.want {
			t.Errorf("%s: got ply %d, want %d", name, got, test.want)
		}
	}
}

func TestBlameFollowsTheChances(t *testing.T) {
	line := func(move int, score engine.Score, loss float64) (l Line) {
		l.nodes = 1 << 40 // more than the book has
		l.Moves, l.Score, l.Chances.Loss, l.Chances.Draw = board.Start().Moves()[move:move+1], score, loss, 1-loss
		return l
	}
	for want, m := range map[string]Move{
		"Kelso: -1.20, a blunder, the losing move; 9-13 was better":          {Best: line(0, 0, .05), Played: line(1, -120, .95)},
		"Kelso: -0.50, a mistake, probably the losing move; 9-13 was better": {Best: line(0, -30, .4), Played: line(1, -50, .6)},
		"Kelso: -0.45": {Best: line(0, -38, .45), Played: line(1, -45, .55)},
		"Kelso: -0.41": {Best: line(0, -40, .2), Played: line(1, -41, .9)},
	} {
		m.Position = board.Start()
		m.compare()
		m.blame()
		if got := strings.Replace(m.comment(false), m.Best.Moves[0].String(), "9-13", 1); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestABetterLineHasAReplyEvenAtDepthOne(t *testing.T) {
	moves, err := Game(t.Context(), newEngine(t), Request{Game: read(t, "11-15 23-19 15-18 22x15 *").Replay(), Limits: engine.Limits{Depth: 1}})
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range moves {
		if len(m.Best.Moves) < 2 {
			t.Errorf("got %+v", m.Record())
		}
	}
}

func TestSideLinesAreReviewedAndKept(t *testing.T) {
	const text = `[FEN "W:W19,27,31:B5,12,17"]
19-16 (27-23) (31-26) 12x19 27-23 (27-24 {mine} 19x28) 19x26 *`
	settings := Settings{Limits: limits, Variations: true}
	review := func(text string) *pdn.Game {
		game := read(t, text)
		branches, err := settings.review(t.Context(), newEngine(t), game, nil)
		if err != nil || len(branches) != 4 {
			t.Fatalf("%d lines, and error %v", len(branches), err)
		}
		if m := branches[3].Moves[0]; m.Ply != 3 || m.Mark != Blunder || m.Losing {
			t.Errorf("got %+v", m.Record())
		}
		return game
	}
	once := review(text).String()
	if twice := review(once).String(); twice != once || !strings.Contains(once, "27-24??") || !strings.Contains(once, "mine") {
		t.Errorf("once:\n%s\ntwice:\n%s", once, twice)
	}
}

func TestNotesOfTheFirstReleaseAreReplaced(t *testing.T) {
	old := strings.Replace(thrownAway, "27-24", "27-24?? {Kelso: Black wins in 9, a blunder, the losing move} (2... 27-23 {Kelso: White wins in 3})", 1)
	got, _ := annotated(t, old)
	if want, _ := annotated(t, thrownAway); got.String() != want.String() {
		t.Errorf("got\n%v\nwant\n%v", got, want)
	}
}

func TestAWinGetsNoFartherUnlessTheWinnerChooses(t *testing.T) {
	_, moves := annotated(t, fixture(t, "unstable-losing-move.pdn"))
	checked := 0
	for i, m := range moves[1:] {
		before, forced := moves[i].Played.Score.MatePlies()
		if forced && (m.Played.Score < 0 || len(m.Position.Moves()) == 1) {
			checked++
			if plies, forced := m.Played.Score.MatePlies(); !forced || plies >= before {
				t.Errorf("ply %d scores %v, after %v", m.Ply, m.Played.Score, moves[i].Played.Score)
			}
		}
	}
	if checked < 3 {
		t.Errorf("only %d moves followed a forced end", checked)
	}
}

package review

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/chances"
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
		if blunder := i == 2; m.Ply != i+1 || (m.Mark == Blunder) != blunder || (m.Mark != "") != blunder || m.Losing != blunder {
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
		`[Event "Club night"]`, "19-16 {mine} {Kelso: White wins", "(1... 27-23 {also mine})",
		"27-24! $3 {Kelso: ", ", a blunder (??), the losing move} (2... 27-23 {Kelso: White wins",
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

// story makes a game from Black's expected result at the start and after each ply.
func story(expected ...float64) (moves []Move) {
	position := board.Start()
	line := func(black float64) Line {
		odds := chances.Chances{Win: black, Loss: 1 - black}
		if position.Turn() == board.White {
			odds = odds.Opposite()
		}
		return Line{Chances: odds}
	}
	for i := range len(expected) - 1 {
		m := Move{Ply: i + 1, Position: position, Best: line(expected[i]), Played: line(expected[i+1])}
		m.Mark = markFor(m.Cost())
		moves, position = append(moves, m), position.Pass()
	}
	return moves
}

func TestLosingMove(t *testing.T) {
	for name, c := range map[string]struct {
		moves  []Move
		result pdn.Result
		want   int // the ply, or 0 for none
	}{
		"one blunder":              {story(.5, .5, .5, .1, .1), pdn.WhiteWins, 3},
		"White's":                  {story(.5, .5, .9, .9), pdn.NoResult, 2},
		"the first was forgiven":   {story(.5, .1, .5, .1, .1), pdn.WhiteWins, 3},
		"the second came too late": {story(.5, .2, .2, 0, 0), pdn.WhiteWins, 1},
		"forgiven, then a drift":   {story(.5, .1, .5, .45, .45, .4, .4, .35), pdn.WhiteWins, 0},
		"lost on time":             {story(.5, .1, .5, .5), pdn.WhiteWins, 0},
		"drawn all the same":       {story(.5, .1, .1), pdn.Drawn, 0},
		"no moves":                 {nil, pdn.BlackWins, 0},
	} {
		markLosingMove(c.moves, c.result)
		if got := slices.IndexFunc(c.moves, func(m Move) bool { return m.Losing }) + 1; got != c.want {
			t.Errorf("%s: got ply %d, want %d", name, got, c.want)
		}
	}
}

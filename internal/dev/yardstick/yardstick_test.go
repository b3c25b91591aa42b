package yardstick

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
	"github.com/kelso-checkers/kelso/internal/solve"
	"github.com/kelso-checkers/kelso/search"
	"github.com/kelso-checkers/kelso/tt"
)

func readCase(t *testing.T, row string) Case {
	t.Helper()
	cases, err := ReadCases(strings.NewReader(Header + "\n" + row + "\n"))
	if err != nil {
		t.Fatal(err)
	}
	return cases[0]
}

func TestEffortCountsFromWhenTheMoveStaysRight(t *testing.T) {
	c, s := readCase(t, "W:W19,27,31:B5,12,17\twin\t19-16"), Settings{Nodes: 1000, Threads: 2}
	for answers, want := range map[string]float64{"+-++": 200, "++++": 0, "+++-": 1000} {
		o, err := s.Measure(t.Context(), func(_ context.Context, _ board.Position, answer func(Answer)) error {
			for i, mark := range answers {
				answer(Answer{Move: map[rune]board.Move{'+': c.Keys[0]}[mark], Score: 500, Nodes: uint64(200 * i)})
			}
			return nil
		}, c)
		if err != nil || o.Effort != want || o.Right != (want < 1000) {
			t.Errorf("%s: got %+v, %v", answers, o, err)
		}
	}
}

func TestEffortCanCountToTheProof(t *testing.T) {
	c, s := readCase(t, "W:W19,27,31:B5,12,17\twin\t"), Settings{Nodes: 1000, Threads: 1, Proof: true}
	o, err := s.Measure(t.Context(), func(_ context.Context, _ board.Position, answer func(Answer)) error {
		answer(Answer{Score: 500, Nodes: 100})
		answer(Answer{Score: 500, Nodes: 300, Proven: solve.Bounds{Result: solve.Value(board.Win)}})
		return nil
	}, c)
	if err != nil || o.Effort != 300 || !o.Right {
		t.Errorf("got %+v, %v", o, err)
	}
}

func TestABadCaseIsRefusedWithItsRow(t *testing.T) {
	for _, row := range []string{"W:W19:B5\twon\t", "W:W19:B55\twin\t", "W:W19:B5\twin\t19-23"} {
		if _, err := ReadCases(strings.NewReader(Header + "\n" + row)); err == nil || !strings.HasPrefix(err.Error(), "row 2: ") {
			t.Errorf("%q: got %v", row, err)
		}
	}
}

func TestComparisonLeavesOutWhatTellsNothing(t *testing.T) {
	var base, other []Outcome
	positions := testgames.RandomPositions(1, 4)
	for i, efforts := range [][2]float64{{800, 400}, {800, 100}, {1, 5}, {1000, 1000}} {
		base = append(base, Outcome{Position: positions[i], Effort: efforts[0], Limit: 1000, Right: i < 3})
		other = append(other, Outcome{Position: positions[i], Effort: efforts[1], Limit: 1000, Right: i < 3})
	}
	if c := Compare(base, other); c.Cases != 2 || math.Abs(c.Times-4) > 1e-9 || c.Low >= 2 || c.High <= 8 {
		t.Errorf("got %+v", c)
	}
}

func TestALowerLimitEarnsNothingByItself(t *testing.T) {
	for _, test := range []struct {
		base, other float64
		right       bool
		want        float64
	}{{4000, 1000, false, 0.5}, {20, 20, true, 1}, {4000, 500, true, 8}} {
		c := Compare([]Outcome{{Effort: test.base, Limit: 8000, Right: true}}, []Outcome{{Effort: test.other, Limit: 1000, Right: test.right}})
		if c.Cases != 1 || math.Abs(c.Times-test.want) > 1e-9 {
			t.Errorf("%+v: got %.2f over %d cases", test, c.Times, c.Cases)
		}
	}
}

func TestPickedCasesAreOnlyMovesThatALongerSearchFinds(t *testing.T) {
	judge, own := endgame.Open(endgame.Config{}), endgame.Open(endgame.Config{MaxPieces: 2})
	defer judge.Close()
	defer own.Close()
	c, found := NewPicker(judge, own, 1).PickAtRandom(t.Context(), 5, rand.New(rand.NewPCG(1, 0)))
	if !found || readCase(t, c.String()).Keys[0] != c.Keys[0] {
		t.Fatalf("got %v, %v", c, found)
	}
	if again, found := NewPicker(judge, own, 1).PickFrom(t.Context(), board.NewGame(c.Position)); !found || again.String() != c.String() {
		t.Errorf("a game from %v gave %v", c, again)
	}
	s := Settings{Nodes: 1000, Threads: 1}
	if o, err := s.Measure(t.Context(), s.ThisBuild(judge), c); err != nil || !o.Right || o.Exact() != c.Value {
		t.Errorf("%v: got %+v, %v", c, o, err)
	}
}

func TestHindsightPicksAWinThatAShortSearchMisses(t *testing.T) {
	const nodes = 4000
	tables := endgame.Open(endgame.Config{})
	defer tables.Close()
	game, player := testgames.Game(t, "B:W13,19,21,23,24,25,27,30,32:B2,4,6,8,10,12,14,15,20", ""), search.New(tt.New(1<<22))
	for range 24 {
		found := player.Search(t.Context(), search.Request{Game: game, Limits: search.Limits{Nodes: 10 * nodes}, Tables: tables})
		if err := game.Play(found.Best()); err != nil {
			t.Fatal(err)
		}
	}
	picker := NewHindsight(tables, nodes)
	if c, found := picker.PickFrom(t.Context(), game, board.White); found {
		t.Errorf("the loser wins %v", c)
	}
	c, found := picker.PickFrom(t.Context(), game, board.Black)
	if !found || c.Position.Turn() != board.Black || c.Position.Count() < leastMiddleGame {
		t.Fatalf("got %v, %v", c, found)
	}
	for limit, want := range map[uint64]bool{nodes: false, 100 * nodes: true} {
		s := Settings{Nodes: limit, Threads: 1}
		if o, err := s.Measure(t.Context(), s.ThisBuild(tables), c); err != nil || o.Right != want {
			t.Errorf("%v in %d nodes: got %+v, %v", c, limit, o, err)
		}
	}
	if _, found := picker.PickFrom(t.Context(), game, board.Black); found {
		t.Error("a second copy of the game gave the case again")
	}
}

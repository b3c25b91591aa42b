package study

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

func TestExaminer(t *testing.T) {
	e, err := newEngine()
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	const (
		shot  = `[FEN "W:W27,31:B5,17,19"] 0-1`
		level = `[FEN "W:WK32:BK1"] `
	)
	for _, c := range []struct {
		problem, moves string
		state          state
		words, reply   string
	}{
		{shot, "27-23", holds, "27-23 keeps the win.", "19x26"},
		{`[FEN "W:WK22,K32:B18,K1"] 0-1`, "22x15", solved, "the win is proven", ""},
		{shot, "27-24", failed, "27-24 lets the win go: Black now wins.", "19x28"},
		{shot, "27-24 19x28 31-27", failed, "The win was gone before 31-27.", "any"},
		{`[FEN "W:W22:B18"] 0-1`, "22x15", solved, "Black has no move", ""},
		{level + "0-1", "32-28", failed, "The problem is unsound", "any"},
		{level + "1/2-1/2", "32-28", holds, "keeps the draw", "any"},
		{level + "1/2-1/2", "32-28 1-5 28-32 5-1 32-28 1-5 28-32 5-1 32-28", solved, "Drawn by repetition", ""},
		{`[FEN "B:W23,31:B5,17,19"] 0-1`, "", "", "", "19x26"},
	} {
		game, err := readOne(c.problem)
		if err != nil {
			t.Fatal(err)
		}
		problem, _ := tree.ProblemOf(game)
		played := board.NewGame(game.Start)
		if err := pdn.PlayMoves(played, c.moves); err != nil {
			t.Fatal(err)
		}
		asked := played.Plies()
		got, err := examiner{problem, e, engine.Limits{Nodes: 20_000}}.answer(t.Context(), played)
		var reply string
		for _, m := range played.Moves()[asked:] {
			reply += m.String()
		}
		if err != nil || got.state != c.state || !strings.Contains(got.text, c.words) || reply != c.reply && (c.reply != "any" || reply == "") {
			t.Errorf("%s %s: got %+v, the reply %q and %v", c.problem, c.moves, got, reply, err)
		}
	}
}

func TestAttemptsLeaveTheStudyAlone(t *testing.T) {
	c := newClient(t)
	v := c.create(`[FEN "W:W27,31:B5,17,19"] 0-1`)
	route := "POST /api/studies/" + v.ID + "/attempt"
	got := call[struct{ Tree tree.View }](c, route, "", map[string]string{"moves": "27-23"})
	if len(got.Tree.Moves) != 2 || c.saved(v.ID) != v.PDN {
		t.Errorf("got %+v, and the study is %s", got, c.saved(v.ID))
	}
	c.refused(route, "", map[string]string{"moves": "27-22"}, 422, "illegal move")
	c.refused("POST /api/studies/"+c.create("").ID+"/attempt", "", map[string]string{}, 422, "not a problem")

	if solved := call[view](c, "POST /api/studies/"+v.ID+"/solve", v.Token, nil); solved.Moves[0].Move != "27-23" {
		t.Errorf("the solution is %s", solved.PDN)
	}
	c.refused("POST /api/studies/"+v.ID+"/solve", v.Token, nil, 422, "its own moves")
}

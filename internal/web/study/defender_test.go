package study

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

func TestDefender(t *testing.T) {
	e, err := newEngine()
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	const (
		shot = `[FEN "W:W27,31:B5,17,19"] 0-1`
		// The Canalejas cannonball wins a man, with too many left for a proof.
		stroke = `[FEN "W:W18,19,21,22,25-32:B1-7,9-12,20"] 0-1`
		level  = `[FEN "W:WK32:BK1"] `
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
		{`[FEN "B:W30,32:B1,23"] 23-26? 30x23 0-1`, "", "", "", "23-26"},
		{`[FEN "B:W30,32:B1,23"] 23-26? 30x23 0-1`, "23-26 30x23", solved, "the win is proven", ""},
		{stroke, "19-15", likely, "keeps the win, by Kelso's search", "any"},
		{stroke, "19-15 10x19 18-14 9x18 22x8 4x11 27-24", likely, "not proven", "20x27"},
		{stroke, "19-15 10x19 18-14 9x18 22x8 4x11 27-24 20x27 31x8", solved, "search sees the win, though it is not proven", ""},
		{`[FEN "W:WK22,K23,K24:BK1,K4"] 22-18 4-8 23-19 0-1`, "22-18", holds, "keeps the win", "4-8"},
		{`[FEN "W:WK22,K23,K24:BK1,K4"] 22-18 4-8 23-19 0-1`, "22-18 4-8 23-19", solved, "Solved", ""},
		{stroke, "22-17", doubtful, "probably lets the win go", "any"},
	} {
		game, err := readOne(c.problem)
		if err != nil {
			t.Fatal(err)
		}
		task, _ := tree.ProblemOf(game)
		played := board.NewGame(game.Start)
		if err := pdn.PlayMoves(played, c.moves); err != nil {
			t.Fatal(err)
		}
		asked := played.Plies()
		got, err := defender{task, game, e, engine.Limits{Nodes: 20_000}}.answer(t.Context(), played)
		var reply string
		for _, m := range played.Moves()[asked:] {
			reply += m.String()
		}
		if err != nil || got.state != c.state || !strings.Contains(got.text, c.words) || reply != c.reply && (c.reply != "any" || reply == "") {
			t.Errorf("%s %s: got %+v, the reply %q and %v", c.problem, c.moves, got, reply, err)
		}
	}
}

func TestAnEvenStrokeEndsAProblem(t *testing.T) {
	played := board.NewGame(board.Start())
	d := defender{Statement: problem.Statement{Goal: board.Win}, record: pdn.NewGame(played)}
	for _, step := range []struct {
		moves string
		want  state
	}{{"11-15 22-18 15x22 25x18 9-14 18x9 5x14", likely}, {"24-19 10-15 19x10", likely}, {"6x15", solved}} {
		if err := pdn.PlayMoves(played, step.moves); err != nil {
			t.Fatal(err)
		}
		if got := d.conclude(played, outcome{state: likely}); got.state != step.want {
			t.Errorf("after %s: %+v", step.moves, got)
		}
	}
}

// A student who plays the solution of "kelso problem" is done when it is, and no sooner.
func TestAProblemEndsWhereItsSolutionDoes(t *testing.T) {
	e, err := newEngine()
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	limits := engine.Limits{Nodes: 20_000}
	// In the second, the first capture only wins a man against a king.
	for _, fen := range []string{"W:W19,27,31:B5,12,17", "W:W22,30:BK1,18", "W:WK22,K32:B18,K1"} {
		game, err := readOne(`[FEN "` + fen + `"] 0-1`)
		if err != nil {
			t.Fatal(err)
		}
		solution, err := problem.Solve(t.Context(), e, game.Start, limits)
		if err != nil {
			t.Fatal(err)
		}
		d, played := defender{problem.StatementOf(game), game, e, limits}, board.NewGame(game.Start)
		for i, m := range solution.Moves() {
			_ = played.Play(m)
			want := solution.Finished && i == len(solution.Moves())-1
			if got := d.conclude(played, outcome{state: holds}); (got.state == solved) != want {
				t.Errorf("%s: %+v after %d of the moves %v", fen, got, i+1, solution.Moves())
			}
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
}

func TestSolutionIsKelsosUnlessTheMovesAreOne(t *testing.T) {
	c := newClient(t)
	for moves, want := range map[string]string{
		"":                    "{Kelso's solution (proven: White wins).} 1... 27-23 2. 19x26",
		"27-24 {Mine.} 19x28": "{Kelso's solution (proven: White wins).} 1... 27-23 (1... 27-24 {Mine.} 2. 19x28) 2. 19x26",
		"27-23! 19x26":        "1... 27-23! 2. 19x26",
	} {
		v := c.create(`[FEN "W:W27,31:B5,17,19"] ` + moves + " 0-1")
		for range 2 {
			if got := moveText(t, call[view](c, "POST /api/studies/"+v.ID+"/solve", v.Token, nil).PDN); !strings.HasPrefix(got, want) {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	}
	c.refused("POST /api/studies/"+c.create(`[FEN "W:W27,31:B5,17,19"] 27-24 0-1`).ID+"/solve", "", nil, 403, "only its maker")
	call[view](c, "POST /api/studies/"+c.create(`[FEN "W:W27,31:B5,17,19"] 27-23 0-1`).ID+"/solve", "", nil)
	if v := c.create(`[Event "White to play and win"] [Black "Ash"] [White "Birch"] [FEN "W:W27,31:B5,17,19"] 27-23 1-0`); v.Task != "White to play and win" {
		t.Errorf("against its Result, the title's task is %q", v.Task)
	}
	// What Kelso says of an unsound problem must not be read as its task.
	v := c.create(`[FEN "W:WK32:BK23,K24"] {White to play and win.} *`)
	if v = call[view](c, "POST /api/studies/"+v.ID+"/solve", v.Token, nil); v.Task != "White to play and win" || !strings.Contains(v.PDN, "Black wins") {
		t.Errorf("the task is %q in %s", v.Task, v.PDN)
	}
}

package query

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestTheRulesFollowTheHistory(t *testing.T) {
	c := connect(t, Pipe{})
	got := c.ask(`{"op":"position","moves":["11-15","22-18"]}`)
	if !strings.HasPrefix(got.FEN, "B:W18,21,23,") || got.Turn != "black" || !slices.Equal(got.Legal, []string{"15x22"}) || got.Ending != nil {
		t.Errorf("after two moves: %+v", got)
	}
	const shuffle = `"1-5","32-28","5-1","28-32"`
	for game, want := range map[string]string{
		`"fen":"B:WK32:BK1","moves":[` + shuffle + `,` + shuffle + `]`: "&{ repetition The same position came up for the third time.}",
		`"fen":"B:W18:B15","moves":["15x22"]`:                          "&{black no-moves White has no pieces left.}",
	} {
		for _, op := range []Op{Position, Move} {
			got := c.ask(fmt.Sprintf(`{"op":%q,%s}`, op, game))
			if fmt.Sprint(got.Ending) != want || got.Legal == nil || len(got.Legal) > 0 || got.BestMove != "" {
				t.Errorf("%s of %s: %+v, which ends %v", op, game, got, got.Ending)
			}
		}
	}
	if got := c.ask(`{"op":"analyze","fen":"W:W:B22"}`); got.Result != "loss" || got.Ending == nil || got.FEN != "W:W:B22" {
		t.Errorf("the analysis of a lost game: %+v", got)
	}
}

func TestAMoveFollowsItsSeedAndLevel(t *testing.T) {
	c := connect(t, Pipe{})
	choices := func(members func(i int) string) int {
		seen := map[string]bool{}
		for i := range 40 {
			got := c.ask(`{"op":"move",` + members(i) + `}`)
			if !slices.Contains(got.Legal, got.BestMove) {
				t.Fatalf("%s: %+v", members(i), got)
			}
			seen[got.BestMove] = true
		}
		return len(seen)
	}
	if n := choices(func(int) string { return `"level":1,"seed":5` }); n != 1 {
		t.Errorf("one seed gave %d moves", n)
	}
	if n := choices(func(int) string { return `"level":1` }); n < 2 {
		t.Errorf("no seed gave %d moves", n)
	}
	// At full strength only the book varies.
	if n := choices(func(i int) string { return fmt.Sprintf(`"nodes":100,"seed":%d`, i+1) }); n < 2 {
		t.Errorf("the book gave %d moves", n)
	}
}

func TestNoAnswerDependsOnEarlierRequests(t *testing.T) {
	const request = `{"op":"analyze","moves":["11-15"],"nodes":3000}`
	c := connect(t, Pipe{})
	first := c.ask(request)
	if all := c.ask(`{"op":"analyze","moves":["11-15"],"nodes":3000,"multipv":"all"}`); len(all.Lines) != 7 {
		t.Errorf("multipv: %+v", all)
	}
	c.ask(`{"op":"move","level":2,"seed":9}`)
	if again := c.ask(request); !reflect.DeepEqual(first, again) || len(first.Lines) != 1 {
		t.Errorf("first %+v, then %+v", first, again)
	}
}

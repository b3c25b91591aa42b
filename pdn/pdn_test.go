package pdn_test

import (
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/pdn"
)

func read(t *testing.T, text string) *pdn.Game {
	t.Helper()
	game, err := pdn.NewReader(strings.NewReader(text)).Read()
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestAGameIsWrittenAsItWasRead(t *testing.T) {
	const text = `[Result "0-1"]
[GameType "21"]

{Intro} 1. 11-15! $3 {a} ({b} 1. 9-13 22-18 (1... 21-17)) {c} 22-18 *

`
	game := read(t, text)
	if game.String() != text {
		t.Errorf("got\n%v", game)
	}
	inner := game.Main().Plies()[0].Variations()[0].Plies()[1].Variations()[0]
	if inner.Start() != board.Start().Play(read(t, "9-13").Main().Plies()[0].Move()) || inner.Plies()[0].Position() != inner.Start() {
		t.Errorf("the inner variation starts at %v", inner.Start())
	}
	if !slices.Equal(game.Main().Comments(), []string{"Intro"}) || !slices.Equal(game.Main().Plies()[0].Comments(), []string{"a", "c"}) {
		t.Error("the comments differ")
	}
	if game.Result(board.Black) != board.Loss || game.Result(board.White) != board.Win || len(maps.Collect(game.Tags())) != 2 {
		t.Error("the tags differ")
	}
}

func TestNothingIllegalGetsIn(t *testing.T) {
	game := read(t, "11-15")
	before, ply := game.String(), game.Main().Plies()[0]
	if _, err := game.Main().Play(ply.Move()); err == nil {
		t.Error("Black moved twice")
	}
	if ply.SetMark("! 22-18") == nil {
		t.Error("a move got in as a mark")
	}
	if ply.AddVariation(); game.String() != before {
		t.Errorf("got\n%v", game)
	}
}

func TestErrorsAndWarnings(t *testing.T) {
	r := pdn.NewReader(strings.NewReader("\n11-15 11-15 *\n9-13 resigns"))
	_, err := r.Read()
	fault, _ := errors.AsType[*pdn.Error](err)
	if _, illegal := errors.AsType[*board.MoveError](err); fault == nil || fault.Line() != 2 || !illegal {
		t.Errorf("got %v", err)
	}
	if game, err := r.Read(); err != nil || len(game.Warnings()) != 1 {
		t.Errorf("got %v and %v", game, err)
	}
	if _, err := r.Read(); err != io.EOF {
		t.Errorf("got %v at the end", err)
	}
}

func TestAPlyStaysValidAsItsLineGrows(t *testing.T) {
	game := read(t, "11-15 % a remark")
	main, first := game.Main(), game.Main().Plies()[0]
	for range 8 {
		if _, err := main.Play(main.End().Moves()[0]); err != nil {
			t.Fatal(err)
		}
	}
	first.AddComment("late")
	if main.Plies()[0] != first || !strings.Contains(game.String(), "11-15 {a remark || late}") || len(first.Comments()) != 2 {
		t.Errorf("got the comments %q in\n%v", first.Comments(), game)
	}
}

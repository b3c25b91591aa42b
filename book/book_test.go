package book

import (
	"fmt"
	"slices"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

const (
	checked   = bookfile.Followed
	unchecked = bookfile.Scored
)

type rated struct {
	value int16
	basis bookfile.Basis
}

// bookOf returns a book of one position, whose legal moves are rated in their order.
func bookOf(p board.Position, ply uint8, ratings ...rated) *Book {
	entry := bookfile.Entry{Position: p, Ply: ply}
	for i, r := range ratings {
		entry.Moves = append(entry.Moves, bookfile.Move{Move: p.Moves()[i], Value: r.value, Basis: r.basis})
	}
	return &Book{&bookfile.Contents{Entries: []bookfile.Entry{entry}}}
}

func TestWhichMovesArePlayed(t *testing.T) {
	spread := []rated{{5, checked}, {5, checked}, {4, checked}, {4, unchecked}, {0, checked}, {-7, checked}, {-8, checked}}
	for _, test := range []struct {
		name    string
		ply     uint8
		ratings []rated
		want    []Selection
	}{
		{"by loss", 9, spread, []Selection{Best, Best, Good, None, All, All, None}},
		{"more variety at first", 0, spread, []Selection{Best, Best, Good, None, Good, All, None}},
		{"a slight doubt", 9, []rated{{5, unchecked}, {0, checked}}, []Selection{None, Best}},
		{"the checked move has gone bad", 9, []rated{{5, unchecked}, {-30, checked}}, []Selection{None, None}},
		{"a decided game", 9, []rated{{bookfile.Decided, checked}}, []Selection{None}},
	} {
		p := board.Start()
		b := bookOf(p, test.ply, test.ratings...)
		var got []Selection
		for _, m := range b.Moves(p) {
			got = append(got, m.Selection)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
		for selection := None; selection <= All; selection++ {
			chosen := map[board.Move]bool{}
			for seed := range uint64(100) {
				if m, ok := b.Choose(p, selection, seed); ok {
					chosen[m.Move] = true
				}
			}
			for i, least := range test.want {
				if m := p.Moves()[i]; chosen[m] != (least != None && least <= selection) {
					t.Errorf("%s: selection %d chose %v: %v", test.name, selection, m, chosen[m])
				}
			}
		}
	}
}

func TestAForcedMoveTakesTheValueOfWhatFollows(t *testing.T) {
	game := board.NewGame(board.Start())
	for _, text := range []string{"11-15", "22-18", "15x22"} {
		if err := game.PlayText(text); err != nil {
			t.Fatal(err)
		}
	}
	b, forced := bookOf(game.Position(), 3, rated{7, checked}), game.PositionAt(2)
	ply, _ := b.Ply(forced)
	if m, ok := b.Choose(forced, Best, 1); !ok || m.Value != -7 || ply != 2 || len(b.Line(forced)) != 2 {
		t.Errorf("got %+v at ply %d, with the line %v", m, ply, b.Line(forced))
	}
	if moves := b.Moves(board.Start()); moves != nil {
		t.Errorf("a position that is not in the book has %v", moves)
	}
}

func TestTheEmbeddedBookCoversEveryBallot(t *testing.T) {
	b := Embedded()
	for _, ballot := range ballots.ThreeMove() {
		game := ballot.Game()
		for ply := 0; ply <= game.Plies(); ply++ {
			if _, ok := b.Choose(game.PositionAt(ply), Best, 1); !ok {
				t.Errorf("ballot %d has no move at ply %d", ballot.Number, ply)
			}
		}
	}
}

func ExampleBook_Choose() {
	game := board.NewGame(board.Start())
	for {
		choice, ok := Embedded().Choose(game.Position(), Good, 1)
		if !ok || game.Play(choice.Move) != nil {
			break
		}
	}
	fmt.Println(game.Plies() > 3)
	// Output: true
}

package ballots

import (
	"testing"

	"github.com/kelso-checkers/kelso/board"
)

func TestDecks(t *testing.T) {
	for _, test := range []struct {
		name             string
		deck             []Opening
		size, plies, men int
		first            string
	}{
		{"three-move", ThreeMove(), 156, 3, 24, "9-13 21-17 5-9"},
		{"across the board", Deck("3move-144"), 144, 3, 24, "9-13 21-17 5-9"},
		{"with the barred", Deck("3move-174"), 174, 3, 24, "9-13 21-17 5-9"},
		{"playable", Deck("11man-playable"), 2313, 2, 22, "B:W22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,6,7,8,9,10,11,12 9-13 22-17"},
		{"eleven-man", ElevenMan(), 2500, 2, 22, "B:W22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,6,7,8,9,10,11,12 9-13 22-17"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if len(test.deck) != test.size || test.deck[0].String() != test.first {
				t.Fatalf("%d openings from %q, want %d from %q", len(test.deck), test.deck[0], test.size, test.first)
			}
			seen, last := make(map[board.Position]bool), 0
			for _, opening := range test.deck {
				game := opening.Game()
				if game.Plies() != test.plies || opening.Start.Count() != test.men || game.Position() != opening.Position() {
					t.Errorf("%v is not an opening of %d plies and %d men", opening, test.plies, test.men)
				}
				if seen[game.Position()] || opening.Number <= last {
					t.Errorf("opening %d repeats a position or is out of order", opening.Number)
				}
				seen[game.Position()], last = true, opening.Number
			}
		})
	}
}

func TestBallotsHaveNumbersAndNames(t *testing.T) {
	all, titles := Ballots(), NewTitles()
	for _, want := range []struct {
		number   int
		standing Standing
		name     string
	}{{1, AcrossTheBoard, "Edinburgh"}, {48, Barred, "Rattlesnake"}, {68, AcrossTheBoard, "White Doctor"}, {174, MailPlay, "Skunk"}} {
		got := all[want.number-1]
		if got.Number != want.number || got.Standing != want.standing || got.Name != want.name {
			t.Errorf("got %d %v %q, want %v", got.Number, got.Standing, got.Name, want)
		}
		if title := titles.Of(got.Game()); title != (Title{want.number, want.name}) {
			t.Errorf("ballot %d is called %v", want.number, title)
		}
	}
}

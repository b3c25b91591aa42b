package ballots

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

//go:embed names.txt
var namesText string

// Title is what players call a position. Either part may be absent.
type Title struct {
	// Ballot is its number among the three-move openings.
	Ballot int    `json:"ballot,omitempty"`
	Name   string `json:"name,omitempty"`
}

// String returns, for example, "ballot 68, White Doctor".
func (t Title) String() string {
	if t.Ballot == 0 {
		return t.Name
	}
	return strings.TrimSuffix(fmt.Sprintf("ballot %d, %s", t.Ballot, t.Name), ", ")
}

// Titles goes by position, so an opening is known in any order of moves.
type Titles map[board.Position]Title

// NewTitles returns the titles of the ballots and of the traditional openings.
func NewTitles() Titles {
	titles := traditionalNames()
	for _, ballot := range Ballots() {
		titles[ballot.Position()] = Title{ballot.Number, ballot.Name}
	}
	return titles
}

func traditionalNames() Titles {
	titles := Titles{}
	for line := range dataLines(namesText) {
		moves, name, _ := strings.Cut(line, ": ")
		titles[mustPlay(strings.Fields(moves)).Position()] = Title{Name: name}
	}
	return titles
}

// Of returns the title of a game's last position. If that has no name, it
// takes the name of the last position before it that has one; likewise the ballot.
func (t Titles) Of(game *board.Game) Title {
	var title Title
	for ply := game.Plies(); ply >= 0; ply-- {
		here := t[game.PositionAt(ply)]
		title = Title{cmp.Or(title.Ballot, here.Ballot), cmp.Or(title.Name, here.Name)}
	}
	return title
}

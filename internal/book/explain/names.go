package explain

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/ballots"
)

//go:embed names.txt
var namesText string

// Title is what players call a position. Either part may be absent.
type Title struct {
	// Ballot is its number among the accepted three-move openings.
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
	titles := Titles{}
	for line := range strings.Lines(namesText) {
		moves, name, found := strings.Cut(line, ":")
		if !found || strings.HasPrefix(line, "#") {
			continue
		}
		game := board.NewGame(board.Start())
		for move := range strings.FieldsSeq(moves) {
			if err := game.PlayText(move); err != nil {
				panic(fmt.Sprintf("names.txt: %v", err))
			}
		}
		titles[game.Position()] = Title{Name: strings.TrimSpace(name)}
	}
	// A ballot with no name of its own goes by that of its first moves.
	for _, ballot := range ballots.ThreeMove() {
		titles[ballot.Position()] = Title{ballot.Number, titles.Of(ballot.Game()).Name}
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

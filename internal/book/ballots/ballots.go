// Package ballots holds the balloted openings of tournament checkers, which
// keep strong players from repeating one drawn game.
package ballots

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

// Opening is a way to begin a game: a position and the moves made from it.
type Opening struct {
	// Number is the opening's number in its deck or file, from 1.
	Number int
	Start  board.Position
	Moves  []board.Move
}

// Game returns a new game in which the opening has been played.
func (o Opening) Game() *board.Game {
	game := board.NewGame(o.Start)
	for _, move := range o.Moves {
		if err := game.Play(move); err != nil {
			panic(fmt.Sprintf("opening %d: %v", o.Number, err))
		}
	}
	return game
}

// Position returns the position that the opening reaches.
func (o Opening) Position() board.Position {
	position := o.Start
	for _, move := range o.Moves {
		position = position.Play(move)
	}
	return position
}

// String returns the moves, such as "9-13 21-17 5-9", after the FEN if the
// opening does not begin with the usual position or has no moves.
func (o Opening) String() string {
	var words []string
	if o.Start != board.Start() || len(o.Moves) == 0 {
		words = append(words, o.Start.String())
	}
	for _, move := range o.Moves {
		words = append(words, move.String())
	}
	return strings.Join(words, " ")
}

//go:embed threemove.txt
var threeMoveDeck string

// ThreeMove returns the 156 three-move openings that the American Checker
// Federation accepts, in order. Their numbers run to 174, with a gap for each
// barred opening.
func ThreeMove() []Opening {
	var deck []Opening
	for line := range strings.Lines(threeMoveDeck) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		opening, err := parseBallot(strings.Fields(line))
		if err != nil {
			panic(fmt.Sprintf("threemove.txt: %v", err))
		}
		deck = append(deck, opening)
	}
	return deck
}

func parseBallot(words []string) (Opening, error) {
	number, err := strconv.Atoi(words[0])
	if err != nil {
		return Opening{}, err
	}
	game := board.NewGame(board.Start())
	for _, move := range words[1:] {
		if err := game.PlayText(move); err != nil {
			return Opening{}, err
		}
	}
	return Opening{Number: number, Start: board.Start(), Moves: game.Moves()}, nil
}

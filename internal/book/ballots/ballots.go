// Package ballots holds the balloted openings of tournament checkers, which
// keep strong players from repeating one drawn game.
package ballots

import (
	"fmt"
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

// DeckNames lists the names that [Deck] knows, for help and messages.
const DeckNames = "3move, 3move-144, 3move-174, 11man, 11man-playable, start"

// Deck returns the openings of a deck in order, or nil if none has that name.
func Deck(name string) []Opening {
	switch name {
	case "3move", "3move-156":
		return ThreeMove()
	case "3move-144":
		return ThreeMoveDeck(AcrossTheBoard)
	case "3move-174":
		return ThreeMoveDeck(Barred)
	case "11man":
		return ElevenMan()
	case "11man-playable":
		return ElevenManPlayable()
	case "start":
		return []Opening{{Number: 1, Start: board.Start()}}
	}
	return nil
}

package finding

import (
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

// Ending says how a game ended.
type Ending struct {
	Winner string `json:"winner,omitempty"` // "black" or "white"; empty if nobody won
	Reason string `json:"reason"`
	Text   string `json:"text"`
}

// EndingOf returns what the rules make of a game, or nil while it goes on.
func EndingOf(game *board.Game) *Ending {
	switch game.Status() {
	case board.InPlay:
		return nil
	case board.Repetition:
		return &Ending{Reason: "repetition", Text: "The same position came up for the third time."}
	case board.FortyMoves:
		return &Ending{Reason: "forty-moves", Text: "Forty moves each went by with no capture and no move of a man."}
	}
	loser, plight := game.Position().Turn(), "is blocked and cannot move"
	if game.Position().Pieces(loser) == 0 {
		plight = "has no pieces left"
	}
	return &Ending{Winner: strings.ToLower(loser.Other().String()), Reason: "no-moves", Text: fmt.Sprintf("%v %s.", loser, plight)}
}

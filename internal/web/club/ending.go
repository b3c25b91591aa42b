package club

import (
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Ending says how a game ended.
type Ending struct {
	Winner string `json:"winner,omitempty"` // "black" or "white"; empty for a draw or an aborted game
	Reason string `json:"reason"`
	Text   string `json:"text"`
}

// result is also that of a game that goes on, whose ending is nil.
func (e *Ending) result() pdn.Result {
	switch {
	case e == nil || e.Reason == "aborted":
		return pdn.NoResult
	case e.Winner == colorName(board.Black):
		return pdn.BlackWins
	case e.Winner == colorName(board.White):
		return pdn.WhiteWins
	}
	return pdn.Drawn
}

// onBoard reports whether the ending follows from the moves, so that taking one back undoes it.
func (e *Ending) onBoard() bool {
	return e.Reason == "no-moves" || e.Reason == "repetition" || e.Reason == "forty-moves"
}

func colorName(side board.Color) string { return strings.ToLower(side.String()) }

func lossFor(side board.Color, reason, predicate string) *Ending {
	return &Ending{
		Winner: colorName(side.Other()),
		Reason: reason,
		Text:   fmt.Sprintf("%v %s.", side, predicate),
	}
}

func drawBy(reason, text string) *Ending {
	return &Ending{Reason: reason, Text: text}
}

func resignation(side board.Color) *Ending { return lossFor(side, "resignation", "resigned") }
func flagFall(side board.Color) *Ending    { return lossFor(side, "time", "ran out of time") }
func abandonment(side board.Color) *Ending { return lossFor(side, "abandoned", "left the game") }
func agreement() *Ending                   { return drawBy("agreement", "The players agreed to a draw.") }

func aborted(by board.Color) *Ending {
	return &Ending{Reason: "aborted", Text: fmt.Sprintf("%v called the game off.", by)}
}

// endingOnBoard returns what the rules make of a game, or nil while it goes on.
func endingOnBoard(played *board.Game) *Ending {
	var ending *Ending
	position := played.Position()
	switch mover := position.Turn(); played.Status() {
	case board.InPlay:
		return nil
	case board.Repetition:
		ending = drawBy("repetition", "The same position came up for the third time.")
	case board.FortyMoves:
		ending = drawBy("forty-moves", "Forty moves each went by with no capture and no move of a man.")
	case board.NoMoves:
		ending = lossFor(mover, "no-moves", "is blocked and cannot move")
		if position.Pieces(mover) == 0 {
			ending = lossFor(mover, "no-moves", "has no pieces left")
		}
	}
	return ending
}

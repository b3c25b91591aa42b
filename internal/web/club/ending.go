package club

import (
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Ending says how a game ended.
type Ending struct {
	Winner string `json:"winner,omitempty"` // "black" or "white"; empty for a draw
	Reason string `json:"reason"`
	Text   string `json:"text"`

	result  pdn.Result
	onBoard bool // it follows from the moves, so taking one back undoes it
}

func colorName(side board.Color) string { return strings.ToLower(side.String()) }

func lossFor(side board.Color, reason, predicate string) *Ending {
	return &Ending{
		Winner: colorName(side.Other()),
		Reason: reason,
		Text:   fmt.Sprintf("%v %s.", side, predicate),
		result: pdn.WinFor(side.Other()),
	}
}

func drawBy(reason, text string) *Ending {
	return &Ending{Reason: reason, Text: text, result: pdn.Drawn}
}

func resignation(side board.Color) *Ending { return lossFor(side, "resignation", "resigned") }
func flagFall(side board.Color) *Ending    { return lossFor(side, "time", "ran out of time") }
func agreement() *Ending                   { return drawBy("agreement", "The players agreed to a draw.") }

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
	ending.onBoard = true
	return ending
}

// recordedEnding returns the result that a record states, with the reason if its moves show one.
func recordedEnding(result pdn.Result, played *board.Game) *Ending {
	if shown := endingOnBoard(played); result == pdn.NoResult || shown != nil && shown.result == result {
		return shown
	}
	switch result {
	case pdn.BlackWins:
		return lossFor(board.White, "recorded", "lost, according to the record")
	case pdn.WhiteWins:
		return lossFor(board.Black, "recorded", "lost, according to the record")
	}
	return drawBy("recorded", "The record gives a draw.")
}

package club

import (
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Ending says how a game ended.
type Ending finding.Ending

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
func endingOnBoard(played *board.Game) *Ending { return (*Ending)(finding.EndingOf(played)) }

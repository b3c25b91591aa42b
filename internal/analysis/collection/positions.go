package collection

import (
	"context"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Listing says which of a game's positions to list, and how.
type Listing struct {
	JSON       bool
	Final      bool // only the last of each line
	Variations bool // the side lines too
}

type positionRecord struct {
	pdn.Place
	Variation int    `json:"variation,omitempty"`
	Ply       int    `json:"ply"`
	FEN       string `json:"fen"`
	Move      string `json:"move,omitempty"`
	Result    string `json:"result"`
}

// Positions lists the positions of games.
func Positions(listing Listing) batch.Task {
	task := batch.Task{Work: func(_ context.Context, item batch.Item) (output []byte, _ error) {
		for branch := range item.Game.Branches() {
			if output = listing.appendLine(output, item.Game, branch); !listing.Variations {
				break
			}
		}
		return output, nil
	}}
	if listing.JSON {
		task.Refused, task.RecordsErrors = batch.RefusedAsJSON, true
	}
	return task
}

func (l Listing) appendLine(output []byte, game *pdn.Game, branch pdn.Branch) []byte {
	plies, position := branch.Line.Plies, branch.Before.Position()
	record := positionRecord{Place: game.Place, Variation: branch.Number, Result: game.Result().String()}
	if branch.Number > 0 {
		record.Result = pdn.NoResult.String() // the game's result says nothing of a line that was not played
	}
	for i := 0; ; i++ {
		record.Ply, record.Move = branch.Before.Plies()+i, ""
		if i == len(plies) {
			return l.appendPosition(output, record, position)
		}
		// A variation's first position was listed with the line that it leaves.
		if !l.Final && (i > 0 || branch.Number == 0) {
			if l.JSON {
				record.Move = plies[i].Move.String()
			}
			output = l.appendPosition(output, record, position)
		}
		position = position.Play(plies[i].Move)
	}
}

func (l Listing) appendPosition(output []byte, record positionRecord, position board.Position) []byte {
	if record.FEN = position.String(); !l.JSON {
		return append(append(output, record.FEN...), '\n')
	}
	line, _ := batch.JSONLine(record) // strings and integers always encode
	return append(output, line...)
}

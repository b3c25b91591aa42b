// Package collection holds the tasks behind "kelso pdn": checking, listing,
// searching and rewriting files of games.
package collection

import (
	"context"

	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

type gameRecord struct {
	pdn.Place
	Plies    int      `json:"plies"`
	FEN      string   `json:"fen"`
	Result   string   `json:"result"`
	Warnings []string `json:"warnings,omitempty"`
}

func newGameRecord(game *pdn.Game) gameRecord {
	record := gameRecord{game.Place, len(game.Main.Plies), game.Final().String(), game.Result().String(), nil}
	for _, warning := range game.Warnings {
		record.Warnings = append(record.Warnings, warning.Err.Error())
	}
	return record
}

// Format rewrites the games as strict PDN. If flat, each move is left with one comment at most.
func Format(flat bool) batch.Task {
	return batch.Task{
		Work: func(_ context.Context, item batch.Item) ([]byte, error) {
			if flat {
				item.Game.Flatten()
			}
			return item.Game.Bytes(), nil
		},
		Refused:   batch.RefusedAsRemarks,
		EndOfFile: batch.TrailerAsRemarks,
	}
}

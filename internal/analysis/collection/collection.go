// Package collection holds the tasks behind "kelso pdn": checking, listing
// and rewriting files of games.
package collection

import (
	"context"
	"fmt"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// Check replays the games, and prints a summary of each file or a record of each game.
func Check(asJSON bool) batch.Task {
	if asJSON {
		return batch.Task{Work: checkRecord, Refused: batch.RefusedAsJSON, RecordsErrors: true}
	}
	return batch.Task{
		Work:      func(context.Context, batch.Item) ([]byte, error) { return nil, nil },
		EndOfFile: summarise,
	}
}

func checkRecord(_ context.Context, item batch.Item) ([]byte, error) {
	record := struct {
		pdn.Place
		Plies    int      `json:"plies"`
		FEN      string   `json:"fen"`
		Result   string   `json:"result"`
		Warnings []string `json:"warnings,omitempty"`
	}{item.Game.Place, len(item.Game.Main.Plies), item.Game.Final().String(), item.Game.Result().String(), nil}
	for _, warning := range item.Game.Warnings {
		record.Warnings = append(record.Warnings, warning.Err.Error())
	}
	return batch.JSONLine(record)
}

func summarise(file batch.FileSummary) []byte {
	return fmt.Appendf(nil, "%s: %s, %d legal (%s), %d refused\n", file.Name,
		count(file.Read+file.Refused, "game", "games"), file.Read, count(file.Plies, "ply", "plies"), file.Refused)
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

// Format rewrites the games as strict PDN.
func Format() batch.Task {
	return batch.Task{
		Work:      func(_ context.Context, item batch.Item) ([]byte, error) { return []byte(item.Game.String()), nil },
		Refused:   batch.RefusedAsRemarks,
		EndOfFile: batch.TrailerAsRemarks,
	}
}

// Positions lists every position of each game's main line, or only the last.
func Positions(asJSON, finalOnly bool) batch.Task {
	if asJSON {
		return batch.Task{Refused: batch.RefusedAsJSON, RecordsErrors: true, Work: eachPosition(finalOnly, positionRecord)}
	}
	return batch.Task{Work: eachPosition(finalOnly, func(_ *pdn.Game, _ int, position board.Position) ([]byte, error) {
		return []byte(position.String() + "\n"), nil
	})}
}

// describer returns the output for the position after a number of plies.
type describer func(game *pdn.Game, ply int, position board.Position) ([]byte, error)

func eachPosition(finalOnly bool, describe describer) func(context.Context, batch.Item) ([]byte, error) {
	return func(_ context.Context, item batch.Item) (output []byte, err error) {
		played, first := item.Game.Replay(), 0
		if finalOnly {
			first = played.Plies()
		}
		for ply := first; ply <= played.Plies(); ply++ {
			line, err := describe(item.Game, ply, played.PositionAt(ply))
			if err != nil {
				return nil, err
			}
			output = append(output, line...)
		}
		return output, nil
	}
}

func positionRecord(game *pdn.Game, ply int, position board.Position) ([]byte, error) {
	record := struct {
		pdn.Place
		Ply    int    `json:"ply"`
		FEN    string `json:"fen"`
		Move   string `json:"move,omitempty"`
		Result string `json:"result"`
	}{Place: game.Place, Ply: ply, FEN: position.String(), Result: game.Result().String()}
	if ply < len(game.Main.Plies) {
		record.Move = game.Main.Plies[ply].Move.String()
	}
	return batch.JSONLine(record)
}

package diagram

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/problem"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// Request says how records become diagrams.
type Request struct {
	// Style is what the diagrams share.
	Style Diagram
	// MoverAtBottom turns each board to the side whose move it is.
	MoverAtBottom bool
	// Describe captions each diagram from its record.
	Describe bool
	// Position chooses the position that a record stands for.
	Position func(*pdn.Game) (*board.Game, error)
}

// Task adds a diagram of each record to a list, or refuses one that the files could not show.
func (r Request) Task(files Files, list *[]Numbered) batch.Task {
	return batch.Task{Work: func(_ context.Context, item batch.Item) ([]byte, error) {
		game, err := r.Position(item.Game)
		if err != nil {
			return nil, &pdn.Error{Place: item.Game.Place, Err: err}
		}
		d := r.Style
		if d.Position = game.Position(); r.MoverAtBottom {
			d.Bottom = d.Position.Turn()
		}
		if r.Describe {
			d.Caption = title(item.Game) + "\n" + terms(item.Game, game)
		}
		if err := files.checkCaption(d.Caption); err != nil {
			return nil, &pdn.Error{Place: item.Game.Place, Err: err}
		}
		*list = append(*list, Numbered{d, item.Index})
		return nil, nil
	}}
}

func title(record *pdn.Game) string {
	known := func(value string) string { return excerpt.Of(strings.Trim(value, "? ")) }
	if black, white := known(record.Player(board.Black)), known(record.Player(board.White)); black != "" && white != "" && record.Start == board.Start() {
		return black + " – " + white
	}
	if name := cmp.Or(known(record.Tag("Event")), known(record.Label)); name != "" || record.Place.Game == 0 {
		return name
	}
	return fmt.Sprint("No. ", record.Place.Game)
}

// terms says whose move it is and, at a problem's setup, what the record sets as the task.
func terms(record *pdn.Game, game *board.Game) string {
	mover := game.Position().Turn()
	switch {
	case !game.Position().HasMove():
		return mover.Other().String() + " has won"
	case game.Plies() > 0 || record.Start == board.Start():
		return mover.String() + " to play"
	}
	return problem.StatementOf(record).String()
}

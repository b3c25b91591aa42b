package collection

import (
	"bytes"
	"context"
	"fmt"
	"text/tabwriter"

	"github.com/dustin/go-humanize/english"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
)

// Explore lists what the selected games played from the filter's position, or from the start.
func Explore(selection *Selection, asJSON bool) batch.Task {
	if selection.filter.Position == nil {
		selection.filter.Position = new(board.Start())
	}
	explorer := NewExplorer(*selection.filter.Position)
	return batch.Task{
		Work: func(_ context.Context, item batch.Item) ([]byte, error) {
			if ply, ok := selection.take(item.Game); ok {
				explorer.count(item.Game, ply)
			}
			return nil, nil
		},
		Conclude: func() []byte {
			if !asJSON {
				return explorer.table()
			}
			line, _ := batch.JSONLine(explorer.Summary()) // strings and integers always encode
			return line
		},
	}
}

func (e *Explorer) table() []byte {
	var out bytes.Buffer
	summary, mover := e.Summary(), e.position.Turn()
	fmt.Fprintf(&out, "%s\n%v to move in %s\n", summary.FEN, mover, english.Plural(summary.Games, "game", ""))
	if summary.Games == 0 {
		return out.Bytes()
	}
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(table, "\nmove\tgames\tBlack wins\tdraws\tWhite wins\t%v scores\t\n", mover)
	row := func(name string, t Tally) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%s\t\n", name, t.Games, t.BlackWins, t.Draws, t.WhiteWins, t.score(mover))
	}
	ended := summary.Tally
	for _, played := range summary.Moves {
		row(played.Move, played.Tally)
		ended.remove(played.Tally)
	}
	if ended.Games > 0 {
		row("(ended)", ended)
	}
	row("all", summary.Tally)
	_ = table.Flush() // a buffer takes anything
	return out.Bytes()
}

func (t *Tally) remove(part Tally) {
	*t = Tally{t.Games - part.Games, t.BlackWins - part.BlackWins, t.WhiteWins - part.WhiteWins, t.Draws - part.Draws}
}

// score returns a side's share of the points in the games that have a result.
func (t Tally) score(side board.Color) string {
	finished, wins := t.BlackWins+t.WhiteWins+t.Draws, [...]int{t.BlackWins, t.WhiteWins}[side]
	if finished == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", 50*float64(2*wins+t.Draws)/float64(finished))
}

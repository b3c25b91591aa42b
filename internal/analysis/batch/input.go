package batch

import (
	"context"
	"iter"
	"os"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/progress"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

// Input is a file, "-" for standard input, or one position.
type Input struct {
	File, FEN string
	Encoding  textfile.Encoding
}

// Files returns the named files as inputs, or standard input if there are none.
func Files(names []string) []Input {
	if len(names) == 0 {
		names = []string{textfile.Stdin}
	}
	inputs := make([]Input, len(names))
	for i, name := range names {
		inputs[i].File = name
	}
	return inputs
}

func (in Input) read(ctx context.Context, j Job, trailer func([]string)) iter.Seq2[*pdn.Game, *pdn.Error] {
	if in.FEN == "" {
		return pdn.Files{Stdin: j.Stdin, Encoding: in.Encoding}.Read(ctx, in.File, trailer)
	}
	return func(yield func(*pdn.Game, *pdn.Error) bool) {
		if position, err := board.ParseFEN(in.FEN); err != nil {
			yield(nil, &pdn.Error{Err: err})
		} else {
			yield(&pdn.Game{Start: position}, nil)
		}
	}
}

// slots yields this shard's items, and a mark at the end of each file.
func (j Job) slots(ctx context.Context) iter.Seq[*slot] {
	return func(yield func(*slot) bool) {
		count := 0
		for _, in := range j.Inputs {
			end, before := &FileSummary{Name: in.File}, count
			for game, refusal := range in.read(ctx, j, func(lines []string) { end.Trailer = lines }) {
				item := Item{Game: game, Refusal: refusal}
				// Every shard must hear of a file that it could not read.
				if refusal == nil || refusal.Line > 0 || in.FEN != "" {
					count++
					if item.Index = count; !j.Shard.Owns(count - 1) {
						continue
					}
				} else {
					end = nil
				}
				if !yield(&slot{Item: item}) {
					return
				}
			}
			if in.FEN == "" && end != nil && !yield(&slot{end: end, emptyFile: count == before}) {
				return
			}
		}
	}
}

// newBar reads the inputs an extra time to learn how much work there is, if
// they can be read twice and anyone is watching.
func (j Job) newBar(ctx context.Context, task Task) *progress.Bar {
	if task.Weigh == nil || !progress.IsTerminal(j.Stderr) {
		return &progress.Bar{}
	}
	for _, in := range j.Inputs {
		if in.File == textfile.Stdin && progress.IsTerminal(j.Stdin) {
			return &progress.Bar{} // it would draw over the typing
		}
		if info, err := os.Stat(in.File); in.File == textfile.Stdin || err == nil && !info.Mode().IsRegular() {
			return progress.New(j.Stderr, task.Label, -1)
		}
	}
	var total int64
	for s := range j.slots(ctx) {
		if s.Game != nil {
			total += task.Weigh(s.Game)
		}
	}
	if total == 1 {
		total = -1 // a bar with one step tells nothing, but a spinner shows life
	}
	return progress.New(j.Stderr, task.Label, total)
}

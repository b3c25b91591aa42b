package review

import (
	"context"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/finding"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// NewTask returns the work of reviewing a batch of games. Each goes to write
// with its review written in, and with its lines, the main one first.
func NewTask(engines analysis.Engines, settings Settings, write func(batch.Item, []Branch) ([]byte, error)) batch.Task {
	return batch.Task{
		Workers: len(engines),
		Label:   "annotating",
		Weigh: func(game *pdn.Game) (plies int64) {
			for b := range settings.branches(game) {
				plies += int64(len(b.Line.Plies))
			}
			return plies
		},
		Work: func(ctx context.Context, item batch.Item) ([]byte, error) {
			branches, err := settings.review(ctx, engines[item.Worker], item.Game, func(Move) { item.Bar.Add(1) })
			if err != nil {
				return nil, err
			}
			return write(item, branches)
		},
	}
}

// PDNTask writes the games back with their reviews.
func PDNTask(engines analysis.Engines, settings Settings) batch.Task {
	task := NewTask(engines, settings, func(item batch.Item, _ []Branch) ([]byte, error) { return []byte(item.Game.String()), nil })
	task.Refused, task.EndOfFile = batch.RefusedAsRemarks, batch.TrailerAsRemarks
	return task
}

// JSONTask writes a record for each move.
func JSONTask(engines analysis.Engines, settings Settings) batch.Task {
	task := NewTask(engines, settings, func(item batch.Item, branches []Branch) (output []byte, err error) {
		for _, b := range branches {
			for _, m := range b.Moves {
				line, err := batch.JSONLine(struct {
					Index int `json:"index"`
					pdn.Place
					Variation int `json:"variation,omitempty"`
					Record
				}{item.Index, item.Game.Place, b.Number, m.Record()})
				if err != nil {
					return nil, err
				}
				output = append(output, line...)
			}
		}
		return output, nil
	})
	task.Refused, task.RecordsErrors = batch.RefusedAsJSON, true
	return task
}

// Record is a [Move] as JSON has it.
type Record struct {
	Ply         int            `json:"ply"`
	FEN         string         `json:"fen"`
	Move        string         `json:"move"`
	Score       finding.Score  `json:"score"`
	Chances     engine.Chances `json:"chances"`
	BestMove    string         `json:"bestmove"`
	BestScore   finding.Score  `json:"best_score"`
	BestChances engine.Chances `json:"best_chances"`
	BestPV      []string       `json:"best_pv"`
	Mark        string         `json:"mark"`
	LosingMove  bool           `json:"losing_move"`
	Probably    bool           `json:"probably,omitempty"`
	Refutation  []string       `json:"refutation,omitzero"`
	Reason      string         `json:"reason,omitempty"`
}

// Record returns the move's JSON form.
func (m Move) Record() Record {
	record := Record{
		Ply: m.Ply, FEN: m.Position.String(), Mark: m.Mark, LosingMove: m.Losing, Probably: m.Probably,
		Move: m.Played.Moves[0].String(), Score: finding.Score(m.Played.Score), Chances: m.Played.Chances,
		BestMove: m.Best.Moves[0].String(), BestScore: finding.Score(m.Best.Score), BestChances: m.Best.Chances,
		BestPV: finding.MoveTexts(m.Best.Moves), Reason: m.Refutation.Reason,
	}
	if !m.Holds() {
		record.Refutation = finding.MoveTexts(m.Refutation.Moves)
	}
	return record
}

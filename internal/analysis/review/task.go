package review

import (
	"context"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/chances"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

// NewTask returns the work of reviewing a batch of games, each written by write.
func NewTask(engines analysis.Engines, limits engine.Limits, write func(batch.Item, []Move) ([]byte, error)) batch.Task {
	return batch.Task{
		Workers: len(engines),
		Label:   "annotating",
		Weigh:   func(game *pdn.Game) int64 { return int64(len(game.Main.Plies)) },
		Work: func(ctx context.Context, item batch.Item) ([]byte, error) {
			moves, err := Game(ctx, engines[item.Worker], Request{
				Game:     item.Game.Replay(),
				Result:   item.Game.Result(),
				Limits:   limits,
				Progress: func(Move) { item.Bar.Add(1) },
			})
			if err != nil {
				return nil, err
			}
			return write(item, moves)
		},
	}
}

// PDNTask writes the games back with their reviews.
func PDNTask(engines analysis.Engines, limits engine.Limits) batch.Task {
	task := NewTask(engines, limits, func(item batch.Item, moves []Move) ([]byte, error) {
		Annotate(item.Game, moves, limits)
		return []byte(item.Game.String()), nil
	})
	task.Refused, task.EndOfFile = batch.RefusedAsRemarks, batch.TrailerAsRemarks
	return task
}

// JSONTask writes a record for each move.
func JSONTask(engines analysis.Engines, limits engine.Limits) batch.Task {
	task := NewTask(engines, limits, func(item batch.Item, moves []Move) (output []byte, err error) {
		for _, m := range moves {
			line, err := batch.JSONLine(struct {
				Index int `json:"index"`
				pdn.Place
				Record
			}{item.Index, item.Game.Place, m.Record()})
			if err != nil {
				return nil, err
			}
			output = append(output, line...)
		}
		return output, nil
	})
	task.Refused, task.RecordsErrors = batch.RefusedAsJSON, true
	return task
}

// Record is a [Move] as JSON has it.
type Record struct {
	Ply         int             `json:"ply"`
	FEN         string          `json:"fen"`
	Move        string          `json:"move"`
	Score       analysis.Score  `json:"score"`
	Chances     chances.Chances `json:"chances"`
	BestMove    string          `json:"bestmove"`
	BestScore   analysis.Score  `json:"best_score"`
	BestChances chances.Chances `json:"best_chances"`
	BestPV      []string        `json:"best_pv"`
	Mark        string          `json:"mark"`
	LosingMove  bool            `json:"losing_move"`
}

// Record returns the move's JSON form.
func (m Move) Record() Record {
	return Record{
		Ply: m.Ply, FEN: m.Position.String(), Mark: m.Mark, LosingMove: m.Losing,
		Move: m.Played.Moves[0].String(), Score: analysis.Score(m.Played.Score), Chances: m.Played.Chances,
		BestMove: m.Best.Moves[0].String(), BestScore: analysis.Score(m.Best.Score), BestChances: m.Best.Chances,
		BestPV: analysis.MoveTexts(m.Best.Moves),
	}
}

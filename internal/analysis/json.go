package analysis

import (
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/solve"
)

type positionRecord struct {
	Index int `json:"index"`
	pdn.Place
	Label    string  `json:"label,omitempty"`
	FEN      string  `json:"fen"`
	BestMove *string `json:"bestmove"`
	Score    Score   `json:"score"`
	solve.Bounds
	Chances engine.Chances `json:"chances"`
	Depth   int            `json:"depth"`
	Nodes   uint64         `json:"nodes"`
	TimeMS  int64          `json:"time_ms"`
	Lines   []lineRecord   `json:"lines"`
}

type lineRecord struct {
	Move  string   `json:"move"`
	Score Score    `json:"score"`
	PV    []string `json:"pv"`
	solve.Bounds
}

func (r report) json() ([]byte, error) {
	record := positionRecord{
		Index: r.index, Place: r.place, Label: r.label, FEN: r.position.String(),
		Score: Score(r.Score()), Bounds: solve.BoundsOf(r.Result), Chances: r.chances,
		Depth: r.Depth, Nodes: r.Nodes, TimeMS: r.Elapsed.Milliseconds(),
		Lines: make([]lineRecord, len(r.Lines)),
	}
	for i, line := range r.Lines {
		pv := MoveTexts(line.Moves)
		record.Lines[i] = lineRecord{pv[0], Score(line.Score), pv, solve.BoundsOfLine(line)}
		record.BestMove = &record.Lines[0].Move
	}
	return batch.JSONLine(record)
}

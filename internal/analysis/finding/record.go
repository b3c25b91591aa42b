// Package finding is what the rules or a search find of one position, as every
// front end shows it. It reads no files, which keeps the WebAssembly build small.
package finding

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/solve"
)

// Record is an analysis in JSON. Everything in it is for the side to move.
type Record struct {
	FEN      string  `json:"fen"`
	BestMove *string `json:"bestmove"`
	Score    Score   `json:"score"`
	solve.Bounds
	Chances engine.Chances `json:"chances"`
	Depth   int            `json:"depth"`
	Nodes   uint64         `json:"nodes"`
	TimeMS  int64          `json:"time_ms"`
	Lines   []Line         `json:"lines"`
	// Interrupted is for the caller to set, if the search was cut short of its limits.
	Interrupted bool `json:"interrupted,omitempty"`
}

// Line is one of the best moves, with the play expected to follow it.
type Line struct {
	Move  string   `json:"move"`
	Score Score    `json:"score"`
	PV    []string `json:"pv"`
	solve.Bounds
	Chances engine.Chances `json:"chances"`
}

// RecordOf returns the record of a search of a position.
func RecordOf(position board.Position, result engine.Result) Record {
	record := Record{
		FEN: position.String(), Score: Score(result.Score()),
		Bounds: solve.BoundsOf(result), Chances: engine.ChancesOf(position, result),
		Depth: result.Depth, Nodes: result.Nodes, TimeMS: result.Elapsed.Milliseconds(),
		Lines: make([]Line, len(result.Lines)),
	}
	for i, line := range result.Lines {
		pv := MoveTexts(line.Moves)
		record.Lines[i] = Line{pv[0], Score(line.Score), pv, solve.BoundsOfLine(line), chancesOfLine(position, result, i)}
		record.BestMove = &record.Lines[0].Move
	}
	return record
}

// chancesOfLine returns the chances of a mover who chooses one of the lines.
func chancesOfLine(position board.Position, result engine.Result, index int) engine.Chances {
	if index > 0 {
		// Of what is proven of the position, only the most that it is worth holds for every move.
		line := result.Lines[index]
		b := solve.BoundsOfLine(line).And(solve.Between(board.Loss, solve.BoundsOf(result).High()))
		line.Proven, line.AtLeast, line.AtMost = b.Exact(), board.Value(b.AtLeast), board.Value(b.AtMost)
		result = engine.Result{Lines: []engine.Line{line}, Growth: result.Growth, Nodes: result.Nodes}
	}
	return engine.ChancesOf(position, result)
}

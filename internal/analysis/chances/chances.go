// Package chances gives the engine's chances for a bare score.
package chances

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

// Chances are those of the side to move.
type Chances = engine.Chances

// Of is [engine.ChancesOf] for a search of ordinary length.
func Of(position board.Position, score engine.Score, proven board.Value) Chances {
	return engine.ChancesOf(position, engine.Result{Lines: []engine.Line{{Score: score}}, Nodes: 200000, Proven: proven})
}

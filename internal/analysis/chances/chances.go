// Package chances turns a score into the chances of a win, a draw and a loss.
// A score alone misleads in checkers, where most advantages end in a draw.
package chances

import (
	"math"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
)

//go:generate go run ../../dev calibrate --out fitted.go

// provenScore lies between the scores that are estimates and those that are proofs.
const provenScore = 15000

// Chances are those of the side to move, in whole thousandths that sum to 1.
type Chances struct {
	Win  float64 `json:"win"`
	Draw float64 `json:"draw"`
	Loss float64 `json:"loss"`
}

// Of returns the chances in a position with a given score. Only a proof makes
// an outcome certain: pass the search's Proven, or board.Unknown.
func Of(position board.Position, score engine.Score, proven board.Value) Chances {
	if proven == board.Unknown {
		proven = ProvenBy(score)
	}
	switch proven {
	case board.Win:
		return Chances{Win: 1}
	case board.Draw:
		return Chances{Draw: 1}
	case board.Loss:
		return Chances{Loss: 1}
	}
	estimate := fitted().Estimate(int(score), position.Count())
	win, loss := min(math.Round(1000*estimate.Win), 999), min(math.Round(1000*estimate.Loss), 999)
	if win+loss == 0 {
		win, loss = 1, 1
	}
	return Chances{win / 1000, (1000 - win - loss) / 1000, loss / 1000}
}

// ProvenBy returns the win or loss that a score proves, or board.Unknown. No score proves a draw.
func ProvenBy(score engine.Score) board.Value {
	switch {
	case score > provenScore:
		return board.Win
	case score < -provenScore:
		return board.Loss
	}
	return board.Unknown
}

// Expected returns the expected result, from 0 for a loss to 1 for a win.
func (c Chances) Expected() float64 { return c.Win + c.Draw/2 }

// Opposite returns the other side's chances.
func (c Chances) Opposite() Chances { return Chances{c.Loss, c.Draw, c.Win} }

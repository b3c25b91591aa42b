package engine

import (
	"cmp"
	"math"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/odds"
)

// Chances say how likely each value of a position is for the side to move, in
// whole thousandths that sum to 1. A score alone misleads in checkers, where
// most advantages end in a draw.
type Chances struct {
	Win  float64 `json:"win"`
	Draw float64 `json:"draw"`
	Loss float64 `json:"loss"`
}

// ChancesOf returns the chances in a position, given what a search of it found.
// They are those of the best line, so a search held to one move gives the
// chances after that move. Only a proof makes an outcome certain.
func ChancesOf(position board.Position, result Result) Chances {
	var best Line
	if len(result.Lines) > 0 {
		best = result.Lines[0]
	}
	switch cmp.Or(result.Proven, best.Proven, result.Score().Proven()) {
	case board.Win:
		return Chances{Win: 1}
	case board.Draw:
		return Chances{Draw: 1}
	case board.Loss:
		return Chances{Loss: 1}
	}
	estimate := odds.Fitted().Estimate(odds.EvidenceOf(position, int(best.Score), int(result.Growth), result.Nodes, best.Moves))
	return inThousandths(estimate, best.AtMost == board.Unknown, cmp.Or(best.AtLeast, result.AtLeast) == board.Unknown)
}

// inThousandths rounds an estimate, and leaves every possible outcome some
// chance. What half a proof rules out goes to the draw.
func inThousandths(estimate odds.Chances, mayWin, mayLose bool) Chances {
	share := func(chance float64, possible bool) float64 {
		if !possible {
			return 0
		}
		return min(max(math.Round(1000*chance), 1), 998)
	}
	win, loss := share(estimate.Win, mayWin), share(estimate.Loss, mayLose)
	return Chances{win / 1000, (1000 - win - loss) / 1000, loss / 1000}
}

// Expected returns the expected result, from 0 for a loss to 1 for a win.
func (c Chances) Expected() float64 { return c.Win + c.Draw/2 }

// Opposite returns the other side's chances.
func (c Chances) Opposite() Chances { return Chances{c.Loss, c.Draw, c.Win} }

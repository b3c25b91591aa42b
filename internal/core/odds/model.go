// Package odds is the model behind the engine's chances of a win, a draw and a loss.
package odds

import "math"

//go:generate go run ../../dev calibrate --out fitted.go

// Chances are those of the side to move.
type Chances struct{ Win, Draw, Loss float64 }

// Model is an ordered logistic curve: a win is likely once the lead passes a
// margin, and a loss once it falls as far below zero. Each array holds the
// coefficients of a quadratic in the number of pieces, which gives the
// quantity's logarithm, so that neither can be negative.
type Model struct {
	Margin    [3]float64
	Steepness [3]float64
}

// Estimate returns the unrounded chances for a score in hundredths of a man.
func (m Model) Estimate(score, pieces int) Chances {
	// Beyond a small edge, each doubling of the score adds about as much as the last.
	const smallEdge = 15
	lead := math.Asinh(float64(score) / smallEdge)
	phase := float64(pieces-12) / 12
	margin, steepness := positiveCurve(m.Margin, phase), positiveCurve(m.Steepness, phase)
	win, loss := logistic(steepness*(lead-margin)), logistic(steepness*(-lead-margin))
	return Chances{win, max(1-win-loss, 0), loss}
}

func positiveCurve(c [3]float64, x float64) float64 { return math.Exp(c[0] + x*(c[1]+x*c[2])) }

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

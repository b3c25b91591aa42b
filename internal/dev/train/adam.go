package train

import "math"

// adam is the AdamW optimiser: each weight moves by its recent mean slope,
// divided by its recent root-mean-square slope.
type adam struct {
	weights, mean, square *model
	steps                 int
}

const (
	meanDecay   = 0.9
	squareDecay = 0.999
	epsilon     = 1e-6
	weightDecay = 0.02
)

func newAdam(weights *model) *adam {
	return &adam{weights: weights, mean: newModel(), square: newModel()}
}

// step moves the weights down a gradient, and keeps them within their limits.
func (a *adam) step(gradient *model, rate float64) {
	a.steps++
	// The averages start at zero, which understates them in the first steps.
	size := float32(rate * math.Sqrt(1-math.Pow(squareDecay, float64(a.steps))) / (1 - math.Pow(meanDecay, float64(a.steps))))
	keep := float32(1 - rate*weightDecay)
	for t, weights := range a.weights.tensors {
		mean, square := a.mean.tensors[t].values, a.square.tensors[t].values
		for i, slope := range gradient.tensors[t].values {
			mean[i] = meanDecay*mean[i] + (1-meanDecay)*slope
			square[i] = squareDecay*square[i] + (1-squareDecay)*slope*slope
			weight := weights.values[i]*keep - size*mean[i]/(float32(math.Sqrt(float64(square[i])))+epsilon)
			if weight > weights.limit {
				weight = weights.limit
			} else if weight < -weights.limit {
				weight = -weights.limit
			}
			weights.values[i] = weight
		}
	}
}

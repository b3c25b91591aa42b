package train

import (
	"math"
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/internal/core/network"
)

// tensor is a run of weights that are quantised alike.
type tensor struct {
	values []float32
	// scale is the integer that stands for 1.0, and limit the largest size at
	// which the integer arithmetic cannot overflow.
	scale, limit float32
}

// layer is a dense layer. Each row of weights belongs to one output.
type layer struct{ weights, biases []float32 }

// model is one phase of the network in floating point. The same shape also holds slopes and
// the optimiser's averages.
type model struct {
	all     []float32 // every weight below, in one slice
	tensors []tensor
	rows    []float32 // a row for each input, then biasRow
	layers  [3]layer
}

// biasRow is an input that is always on.
const biasRow = network.Inputs

func newModel() *model {
	const headSize = (network.Products+1)*network.Hidden1 + (network.Hidden1+1)*network.Hidden2 + network.Hidden2 + 1
	m := &model{all: make([]float32, (network.Inputs+1)*network.Width+headSize)}
	rest := m.all
	take := func(size int, scale, limit float32) []float32 {
		values := rest[:size:size]
		rest = rest[size:]
		m.tensors = append(m.tensors, tensor{values, scale, limit})
		return values
	}
	m.rows = take((network.Inputs+1)*network.Width, network.SumScale, 2)
	m.layers = [3]layer{
		{
			take(network.Hidden1*network.Products, network.Weight1Scale, 127.0/network.Weight1Scale),
			take(network.Hidden1, network.HiddenScale, 8),
		}, {
			take(network.Hidden2*network.Hidden1, network.Weight2Scale, 8),
			take(network.Hidden2, network.HiddenScale*network.Weight2Scale, 8),
		}, {
			take(network.Hidden2, network.Weight3Scale, 8),
			take(1, network.HiddenScale*network.Weight3Scale, 8),
		},
	}
	return m
}

// randomModel returns a starting point with every unit inside its active range.
func randomModel(random *rand.Rand) *model {
	m := newModel()
	fill := func(values []float32, mean, deviation float64) {
		for i := range values {
			values[i] = float32(mean + deviation*random.NormFloat64())
		}
	}
	fill(m.rows, 0, 0.06)
	fill(m.rows[biasRow*network.Width:], 0.3, 0)
	for i, dense := range m.layers {
		fill(dense.weights, 0, math.Sqrt(float64(len(dense.biases))/float64(len(dense.weights))))
		if i < 2 {
			fill(dense.biases, 0.3, 0)
		}
	}
	return m
}

// roundFrom sets m to the values that exact will have once it is quantised.
func (m *model) roundFrom(exact *model) {
	for i, t := range exact.tensors {
		rounded := m.tensors[i].values
		for j, value := range t.values {
			rounded[j] = float32(math.RoundToEven(float64(value*t.scale))) / t.scale
		}
	}
}

package train

import (
	"math"

	"github.com/kelso-checkers/kelso/internal/core/network"
)

// quantise returns the model as the engine runs it.
func (m *model) quantise() *network.Phase {
	n := new(network.Phase)
	m.exchange(n, true)
	return n
}

// modelOf is the reverse of quantise.
func modelOf(n *network.Phase) *model {
	m := newModel()
	m.exchange(n, false)
	return m
}

// exchange pairs each weight with its place in the kernels' layout, and copies
// it in one direction or the other.
func (m *model) exchange(n *network.Phase, toNetwork bool) {
	for j := range network.Width {
		for i := range network.Inputs {
			convert(toNetwork, &m.rows[i*network.Width+j], &n.Rows[i][j], network.SumScale)
		}
		convert(toNetwork, &m.rows[biasRow*network.Width+j], &n.Bias[j], network.SumScale)
	}
	layers, head := &m.layers, &n.Head
	for j := range network.Hidden1 {
		for i := range network.Products {
			convert(toNetwork, &layers[0].weights[j*network.Products+i], &head.Weights1[i/4][j][i%4], network.Weight1Scale)
		}
		convert(toNetwork, &layers[0].biases[j], &head.Bias1[j], network.HiddenScale)
	}
	for j := range network.Hidden2 {
		for i := range network.Hidden1 {
			convert(toNetwork, &layers[1].weights[j*network.Hidden1+i], &head.Weights2[i/2][j][i%2], network.Weight2Scale)
		}
		convert(toNetwork, &layers[1].biases[j], &head.Bias2[j], network.HiddenScale*network.Weight2Scale)
		convert(toNetwork, &layers[2].weights[j], &head.Weights3[j], network.Weight3Scale)
	}
	convert(toNetwork, &layers[2].biases[0], &head.Bias3, network.HiddenScale*network.Weight3Scale)
}

func convert[T int8 | int16 | int32](toInteger bool, weight *float32, integer *T, scale float32) {
	if toInteger {
		*integer = T(math.RoundToEven(float64(*weight * scale)))
	} else {
		*weight = float32(*integer) / scale
	}
}

package train

import (
	"math"
	"math/bits"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/network"
	"github.com/kelso-checkers/kelso/internal/dev/train/vector"
)

// scorePerLogit sets the scale of scores: at this value an extra man in the
// opening is worth about 100.
const scorePerLogit = 36

// expectation turns a score into the share of the point that it should bring.
func expectation(score float32) float32 {
	return float32(1 / (1 + math.Exp(float64(-score/scorePerLogit))))
}

// target blends the search's score, which is precise but shares the network's
// errors, with the sequel, which sees further but is noisy.
func (s sample) target(sequelWeight float32) float32 {
	return (1-sequelWeight)*expectation(float32(s.score)) + sequelWeight*float32(s.sequel)/wholePoint
}

// activations holds one value for each unit of the network.
type activations struct {
	sums     [network.Width]float32
	products [network.Products]float32
	hidden1  [network.Hidden1]float32
	hidden2  [network.Hidden2]float32
	output   [1]float32
}

// learner runs samples through a model, and adds up the slope of their loss.
type learner struct {
	value, slope activations
	inputs       []int32
	gradient     *model
	loss         float64
}

// score is the floating-point twin of [network.Runner.Score], for Black to move.
func (l *learner) score(m *model, p board.Position) float32 {
	l.inputs = append(l.inputs[:0], int32(biasRow))
	var features network.Features
	features.Read(p)
	for kind, set := range features {
		for ; set != 0; set &= set - 1 {
			l.inputs = append(l.inputs, int32(64*kind+bits.TrailingZeros64(set)))
		}
	}
	layers, v := &m.layers, &l.value

	vector.SumRows(v.sums[:], m.rows, l.inputs)
	vector.Pair(v.products[:], v.sums[:])
	layers[0].forward(v.hidden1[:], v.products[:])
	layers[1].forward(v.hidden2[:], v.hidden1[:])
	output := layers[2].biases[0]
	for i, weight := range layers[2].weights {
		output += weight * v.hidden2[i]
	}
	return output*network.OutputUnit + float32(network.Material(p))
}

// measure adds one sample's squared error to the loss, and returns its slope at the output.
func (l *learner) measure(m *model, s sample, sequelWeight float32) float32 {
	p, _ := s.position() // checked when it was read
	expected := expectation(l.score(m, p))
	miss := expected - s.target(sequelWeight)
	l.loss += float64(miss * miss)
	return 2 * miss * expected * (1 - expected) * network.OutputUnit / scorePerLogit
}

// backward adds the slope at every weight to the gradient, given the slope at
// the output for the sample last measured.
func (l *learner) backward(m *model, outputSlope float32) {
	l.slope.output[0] = outputSlope
	layers, gradient, v, slope := &m.layers, &l.gradient.layers, &l.value, &l.slope

	layers[2].backward(&gradient[2], slope.hidden2[:], v.hidden2[:], slope.output[:])
	vector.Unclip(slope.hidden2[:], v.hidden2[:])
	layers[1].backward(&gradient[1], slope.hidden1[:], v.hidden1[:], slope.hidden2[:])
	vector.Unclip(slope.hidden1[:], v.hidden1[:])
	layers[0].backward(&gradient[0], slope.products[:], v.products[:], slope.hidden1[:])
	vector.Unpair(slope.products[:], v.sums[:], slope.sums[:])
	vector.AddToRows(slope.sums[:], l.gradient.rows, l.inputs)
}

func (d *layer) forward(output, input []float32) {
	vector.Multiply(output, d.weights, input)
	vector.Activate(output, d.biases)
}

func (d *layer) backward(gradient *layer, inputSlope, input, outputSlope []float32) {
	vector.BackPropagate(inputSlope, gradient.weights, d.weights, input, outputSlope)
	for i, slope := range outputSlope {
		gradient.biases[i] += slope
	}
}

// Package odds is the model behind the engine's chances of a win, a draw and a loss.
package odds

import (
	"math"

	"github.com/kelso-checkers/kelso/board"
)

// Chances are those of the side to move.
type Chances struct{ Win, Draw, Loss float64 }

// Evidence is what a search without a proof tells about a position's value.
type Evidence struct {
	Score int `json:"score"`
	// Growth is the score's rise since the search was half as deep.
	Growth int    `json:"growth"`
	Nodes  uint64 `json:"nodes"`
	Pieces int    `json:"pieces"`
	// Shuffling is the share of king steps in the expected line.
	Shuffling float64 `json:"shuffling"`
}

// EvidenceOf adds what a position and its expected line show to a search's figures.
func EvidenceOf(position board.Position, score, growth int, nodes uint64, line []board.Move) Evidence {
	e := Evidence{Score: score, Growth: growth, Nodes: nodes, Pieces: position.Count()}
	for _, m := range line {
		if position.Reversible(m) {
			e.Shuffling += 1 / float64(len(line))
		}
		position = position.Play(m)
	}
	return e
}

// Opposite returns the evidence as the other side sees it.
func (e Evidence) Opposite() Evidence {
	e.Score, e.Growth = -e.Score, -e.Growth
	return e
}

// stalled is 1 when the leader only shuffles and its lead is shrinking, as against
// a fortress, and 0 when the lead has grown by a tenth.
func (e Evidence) stalled() float64 {
	if e.Score < 0 {
		e = e.Opposite()
	}
	growth := float64(e.Growth) / float64(max(e.Score, 20))
	return min(max(0.1-growth, 0)/0.3, 1) * e.Shuffling * e.Shuffling
}

// The model was fitted between these efforts, and does not guess beyond them.
const fewestNodes, typicalNodes, mostNodes = 1e3, 5e4, 2e6

// Model is an ordered logistic curve: a win is likely once the lead passes a
// margin, and a loss once it falls as far below zero. Margin and Steepness
// weigh the terms of their logarithms, so that neither can be negative.
type Model struct {
	Lead      [3]float64 // the size of a small edge; the worth of growth, and its change with the phase
	Margin    [8]float64
	Steepness [7]float64
}

// Estimate returns the unrounded chances.
func (m Model) Estimate(e Evidence) Chances {
	phase := float64(e.Pieces-12) / 12
	effort := math.Log(min(max(float64(e.Nodes), fewestNodes), mostNodes)/typicalNodes) / 4
	terms := [...]float64{1, phase, phase * phase, effort, effort * phase, e.Shuffling, e.Shuffling * effort, e.stalled() * (1 + effort)}
	margin, steepness := math.Exp(dot(m.Margin[:], terms[:])), math.Exp(dot(m.Steepness[:], terms[:]))

	// Beyond a small edge, each doubling of the score adds about as much as the last.
	smallEdge := 15 * math.Exp(m.Lead[0])
	lead, earlier := math.Asinh(float64(e.Score)/smallEdge), math.Asinh(float64(e.Score-e.Growth)/smallEdge)
	lead += dot(m.Lead[1:], terms[:]) * (lead - earlier)

	win, loss := logistic(steepness*(lead-margin)), logistic(steepness*(-lead-margin))
	return Chances{win, max(1-win-loss, 0), loss}
}

func dot(weights, terms []float64) (sum float64) {
	for i, w := range weights {
		sum += w * terms[i]
	}
	return sum
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// Package network holds the quantised evaluation network and runs it.
//
// The number of pieces chooses a phase, which has weights of its own. Each
// feature, as the mover sees it, adds one row of weights to Width sums. The sums
// are clipped and multiplied in pairs, and the products pass through a small
// dense head. All arithmetic is on integers, so every kernel on every CPU gives
// the same value.
package network

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
)

// Layer sizes. The assembly in this package is generated for them.
const (
	Inputs   = 64 * len(Features{})
	Width    = 256
	Products = Width / 2
	Hidden1  = 16
	Hidden2  = 32
	Phases   = 6
)

// The integer that stands for 1.0 at each stage.
const (
	SumScale     = 255
	ProductScale = 127
	Weight1Scale = 64
	HiddenScale  = ProductScale * Weight1Scale
	Weight2Scale = 1 << Weight2Shift
	Weight2Shift = 10
	Weight3Scale = 512
)

// OutputUnit is the score of a network output of 1.0.
const OutputUnit = 80

// Network is the weights, laid out as the kernels read them. Several small
// networks know as much as one large one, and only one of them has to run.
type Network [Phases]Phase

// Phase is the weights for one phase of the game.
type Phase struct {
	Rows [Inputs][Width]int16
	Bias [Width]int16
	Head Head
}

// Head is the dense layers. The weights of
// neighbouring inputs lie side by side, because the vector instructions
// multiply and add four bytes, or two words, at a time.
type Head struct {
	Weights1 [Products / 4][Hidden1][4]int8
	Bias1    [Hidden1]int32
	Weights2 [Hidden1 / 2][Hidden2][2]int16
	Bias2    [Hidden2]int32
	Weights3 [Hidden2]int16
	Bias3    int32
	_        [60]byte // keeps the next phase on a cache line
}

// PhaseOf returns the phase with so many pieces on the board. The phases end at
// 6, 8, 10, 12, 16 and 24, since endings need the most knowledge.
func PhaseOf(pieces int) int { return int(phaseByPieces[pieces]) }

var phaseByPieces = [...]uint8{7: 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 5}

// Material is the fixed part of the score, to which the network adds its own.
// Training says little about hopeless positions, and this keeps them in order.
func Material(p board.Position) int {
	const piece, crown = 40, 12
	mover, opponent := p.Sides()
	return piece*(bitboard.Count(mover)-bitboard.Count(opponent)) +
		crown*(bitboard.Count(mover&p.Kings())-bitboard.Count(opponent&p.Kings()))
}

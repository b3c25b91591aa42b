// Package network holds the quantised evaluation network and runs it.
//
// Each piece, as the mover sees it, adds one row of weights to Width sums.
// The sums are clipped and multiplied in pairs, and the products pass through
// a small dense head that is chosen by the number of pieces. All arithmetic is
// on integers, so every kernel on every CPU gives the same value.
package network

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/bitboard"
)

// Layer sizes. The assembly in this package is generated for them.
const (
	Inputs   = 128 // the mover's men, the opponent's men, then their kings, 32 squares each
	Width    = 256
	Products = Width / 2
	Hidden1  = 16
	Hidden2  = 32
	Heads    = 6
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
const OutputUnit = 120

// Network is the weights, laid out as the kernels read them.
type Network struct {
	Rows  [Inputs][Width]int16
	Bias  [Width]int16
	Heads [Heads]Head
}

// Head is the dense layers for one phase of the game. The weights of
// neighbouring inputs lie side by side, because the vector instructions
// multiply and add four bytes, or two words, at a time.
type Head struct {
	Weights1 [Products / 4][Hidden1][4]int8
	Bias1    [Hidden1]int32
	Weights2 [Hidden1 / 2][Hidden2][2]int16
	Bias2    [Hidden2]int32
	Weights3 [Hidden2]int16
	Bias3    int32
	_        [60]byte // keeps the next head on a cache line
}

// HeadIndex returns the head that judges a position: one for up to six pieces,
// which is trained on exact values, then for up to 8, 12, 16, 20 and 24.
func HeadIndex(p board.Position) int {
	if p.Count() <= 6 {
		return 0
	}
	return (p.Count() - 1) / 4
}

// Material is the fixed part of the score, to which the network adds its own.
// Training says little about hopeless positions, and this keeps them in order.
func Material(p board.Position) int {
	const piece, crown = 60, 18
	mover, opponent := p.Sides()
	return piece*(bitboard.Count(mover)-bitboard.Count(opponent)) +
		crown*(bitboard.Count(mover&p.Kings())-bitboard.Count(opponent&p.Kings()))
}

// Features returns the inputs that are on, 0-63 in men and 64-127 in kings.
// When White is to move, each index must still be XORed with 31 to turn the
// board round.
func Features(p board.Position) (men, kings uint64) {
	mover, opponent := p.Sides()
	pieces := uint64(mover) | uint64(opponent)<<32
	kings = pieces & (uint64(p.Kings()) | uint64(p.Kings())<<32)
	return pieces ^ kings, kings
}

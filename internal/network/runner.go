package network

import "github.com/kelso-checkers/kelso/board"

// accumulator holds the first layer's sums for one set of features.
type accumulator struct {
	sums       [Width]int16
	men, kings uint64
	_          [48]byte // keeps the next accumulator on a cache line
}

// Runner evaluates positions for one goroutine.
//
// It keeps, for each colour, the sums of the last position evaluated with that
// colour to move, and applies only the difference. Neighbours in a search
// differ by a few pieces, so this is as fast as updating move by move, and
// there is nothing to undo.
type Runner struct {
	network *Network
	last    *[2]accumulator
}

// NewRunner returns a Runner for n, which must not change afterwards.
func NewRunner(n *Network) Runner {
	return Runner{n, &[2]accumulator{{sums: n.Bias}, {sums: n.Bias}}}
}

// Score returns the mover's score.
func (r Runner) Score(p board.Position) int {
	men, kings := Features(p)
	turn := p.Turn() & 1
	output := forward(&r.last[turn], &r.network.Rows, &r.network.Heads[HeadIndex(p)], men, kings, 31*uint64(turn))
	return Material(p) + int(output)/(HiddenScale*Weight3Scale/OutputUnit)
}

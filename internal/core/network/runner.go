package network

import "github.com/kelso-checkers/kelso/board"

// accumulator holds the first layer's sums for one set of features.
type accumulator struct {
	sums     [Width]int16
	features Features
	_        [32]byte // keeps the next accumulator on a cache line
}

// Runner evaluates positions for one goroutine.
//
// It keeps the sums of the last position evaluated in each phase and with each
// colour to move, and applies only the difference. Neighbours in a search
// differ by a few pieces, so this is as fast as updating move by move, and
// there is nothing to undo.
type Runner struct {
	network *Network
	last    *[Phases][2]accumulator
	packed  *[Phases]*packedHead // nil each, unless the portable kernel runs
}

// NewRunner returns a Runner for n, which must not change afterwards.
func NewRunner(n *Network) Runner {
	r := Runner{n, new([Phases][2]accumulator), new([Phases]*packedHead)}
	for i := range n {
		r.last[i] = [2]accumulator{{sums: n[i].Bias}, {sums: n[i].Bias}}
		if Kernels() == "portable" {
			r.packed[i] = pack(&n[i].Head)
		}
	}
	return r
}

// Score returns the mover's score.
func (r Runner) Score(p board.Position) int {
	var features Features
	features.Read(p)
	phase, turn := PhaseOf(p.Count()), p.Turn()&1
	output := forward(&r.last[phase][turn], &r.network[phase], r.packed[phase], &features, 31*uint64(turn))
	return Material(p) + int(output)/(HiddenScale*Weight3Scale/OutputUnit)
}

package prove

import (
	"math"
	"math/bits"

	"github.com/kelso-checkers/kelso/tt"
)

// cost guesses how many positions the proof of a position needs. Zero is no
// guess: the position is proven.
type cost = float32

const (
	// dearest caps the costs, which sums over transpositions would overflow.
	dearest cost = 1e30
	// endless stands for the length of a proof that rests on a fortress.
	endless = math.MaxUint16 / 2
)

// impossible is the cost of a position from which the goal cannot be forced.
func impossible() cost { return cost(math.Inf(1)) }

// record is what is known of a position, for one kind of goal.
type record struct {
	cost  cost
	plies uint16 // the longest line of its proof
}

func (r record) proven() bool { return r.cost == 0 }

// memory is the table of records that all threads share. Losing one costs only time.
type memory struct{ table *tt.Table }

func (m memory) recall(key uint64) (record, bool) {
	entry, found := m.table.Probe(key)
	return record{math.Float32frombits(uint32(entry.Data)), uint16(entry.Data >> 32)}, found
}

// remember keeps a record that took so many nodes. Dearer ones are kept longer.
func (m memory) remember(key uint64, r record, nodes uint64) {
	m.table.Store(key, tt.Entry{
		Data:  uint64(math.Float32bits(r.cost)) | uint64(r.plies)<<32,
		Depth: uint8(1 + 2*bits.Len64(nodes)),
	})
}

package tablefile

import (
	"sync/atomic"

	"github.com/kelso-checkers/kelso/board"
)

// BlockPlaces is the number of places that are compressed and checked together.
const BlockPlaces = 4096

// BlockBytes is the size of a [Block] in memory.
const BlockBytes = BlockPlaces / 4

// Block is a stretch of a value table, two bits a place. A build fills blocks
// from many goroutines while it reads them, so access is atomic.
type Block [BlockPlaces / 16]uint32

// At returns the value at a place of the table, which must lie in this block.
func (b *Block) At(place uint64) board.Value {
	return board.Value(atomic.LoadUint32(&b[place%BlockPlaces/16]) >> (place % 16 * 2) & 3)
}

// Set gives a value to a place that had none.
func (b *Block) Set(place uint64, value board.Value) {
	atomic.OrUint32(&b[place%BlockPlaces/16], uint32(value)<<(place%16*2))
}

// Blocks returns the number of blocks that hold so many places.
func Blocks(places uint64) int { return int((places + BlockPlaces - 1) / BlockPlaces) }

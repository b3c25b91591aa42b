package tablefile

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/kelso-checkers/kelso/board"
)

// In version 1, a block of values is stored as runs, in a stream of bits read from the low
// end of each byte. Two bits give the first value. Each run is then its length
// in Elias's gamma code and, unless the block is full, one bit that chooses the
// next value from the other two. Places without a value prolong the run that
// they fall in.

var errBadRuns = errors.New("its runs do not fill it")

// nextValue[value][bit] is the value that follows a run.
var nextValue = [4][2]board.Value{
	board.Loss: {board.Draw, board.Win},
	board.Draw: {board.Loss, board.Win},
	board.Win:  {board.Loss, board.Draw},
}

// everyPlace times a value is a word with that value at each of its places.
const everyPlace = 0x55555555

// unpackValues decodes a block. To avoid a loop for each run, it first notes
// each change of value up to the end of its word, then carries the changes on.
func unpackValues(data []byte) (*Block, error) {
	b := new(Block)
	value := board.Value(bitsAt(data, 0) & 3)
	if value == board.Unknown {
		return nil, errBadRuns
	}
	b[0] = everyPlace * uint32(value)
	for offset, place := uint(2), uint64(0); ; {
		window := bitsAt(data, offset)
		low := uint(bits.TrailingZeros64(window | 1<<16))
		window >>= low + 1
		if place += 1<<low | window&(1<<low-1); place > BlockPlaces {
			return nil, errBadRuns
		} else if place == BlockPlaces {
			break
		}
		next := nextValue[value&3][window>>low&1]
		b[place/16] ^= everyPlace * uint32(value^next) << (place % 16 * 2)
		value, offset = next, offset+2*low+2
	}
	var carried uint32
	for i, changes := range b {
		b[i] = changes ^ carried
		carried ^= everyPlace * (changes >> 30)
	}
	return b, nil
}

// bitsAt returns at least 56 bits from an offset, with zeros past the end.
func bitsAt(data []byte, offset uint) uint64 {
	rest := data[min(offset/8, uint(len(data))):]
	if len(rest) < 8 {
		var padded [8]byte
		copy(padded[:], rest)
		return binary.LittleEndian.Uint64(padded[:]) >> (offset % 8)
	}
	return binary.LittleEndian.Uint64(rest) >> (offset % 8)
}

// uniform holds the blocks that have one value throughout.
var uniform = func() (blocks [4]Block) {
	for value := range blocks {
		for i := range blocks[value] {
			blocks[value][i] = everyPlace * uint32(value)
		}
	}
	return blocks
}()

package tablefile

import (
	"encoding/binary"
	"errors"
	"math/bits"

	"github.com/kelso-checkers/kelso/board"
)

// A block of values is stored as runs, in a stream of bits read from the low
// end of each byte. Two bits give the first value. Each run is then its length
// in Elias's gamma code and, unless the block is full, one bit that chooses the
// next value from the other two. Places without a value prolong the run that
// they fall in, which is where most of the compression comes from.

var errBadRuns = errors.New("its runs do not fill it")

// nextValue[value][bit] is the value that follows a run.
var nextValue = [4][2]board.Value{
	board.Loss: {board.Draw, board.Win},
	board.Draw: {board.Loss, board.Win},
	board.Win:  {board.Loss, board.Draw},
}

type bitWriter struct {
	bytes   []byte
	pending uint64
	count   int
}

func (w *bitWriter) put(value uint64, width int) {
	w.pending |= value << w.count
	for w.count += width; w.count >= 8; w.count -= 8 {
		w.bytes = append(w.bytes, byte(w.pending))
		w.pending >>= 8
	}
}

// putLength writes as many zeros as the length has bits below its highest, a
// one, and those lower bits.
func (w *bitWriter) putLength(length uint64) {
	low := bits.Len64(length) - 1
	w.put(1<<low, low+1)
	w.put(length&^(1<<low), low)
}

// packValues encodes a block.
func packValues(b *Block) packed {
	var w bitWriter
	var current board.Value
	var start uint64
	for place := range uint64(BlockPlaces) {
		switch value := b.At(place); {
		case value == board.Unknown || value == current:
		case current == board.Unknown:
			current = value
			w.put(uint64(value), 2)
		default:
			w.putLength(place - start)
			if value == nextValue[current][0] {
				w.put(0, 1)
			} else {
				w.put(1, 1)
			}
			current, start = value, place
		}
	}
	if start == 0 {
		return packed{fill: uint8(current)}
	}
	w.putLength(BlockPlaces - start)
	w.put(0, 7)
	return packed{bytes: w.bytes}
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

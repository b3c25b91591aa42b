package tablefile

import "github.com/kelso-checkers/kelso/board"

// BlockPlaces is the number of places that are decoded together.
const BlockPlaces = 4096

// BlockBytes is the size of a [Block] in memory.
const BlockBytes = BlockPlaces / 4

// Block is a stretch of a value table, two bits a place.
type Block [BlockPlaces / 16]uint32

// At returns the value at a place of the table, which must lie in this block.
func (b *Block) At(place uint64) board.Value {
	return board.Value(b[place%BlockPlaces/16] >> (place % 16 * 2) & 3)
}

// blockOf packs the values of a block. Only its quiet places are to be believed.
func blockOf(block *Outcomes) *Block {
	b := new(Block)
	for row := range block.Lost {
		// The values' low bits are those of a loss or a win, and the high bits of a draw or a win.
		low, high := block.Lost[row]|^block.NotWon[row], ^block.Lost[row]
		for half := range 2 {
			both := spread(uint32(low>>(32*half))) | spread(uint32(high>>(32*half)))<<1
			b[4*row+2*half], b[4*row+2*half+1] = uint32(both), uint32(both>>32)
		}
	}
	return b
}

// spread moves bit n to bit 2n.
func spread(word uint32) uint64 {
	x := uint64(word)
	x = (x | x<<16) & 0x0000FFFF0000FFFF
	x = (x | x<<8) & 0x00FF00FF00FF00FF
	x = (x | x<<4) & 0x0F0F0F0F0F0F0F0F
	x = (x | x<<2) & 0x3333333333333333
	return (x | x<<1) & 0x5555555555555555
}

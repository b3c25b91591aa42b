package tablefile

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// A block is a range code: a fraction, highest byte first, with zeros past its
// end. Each symbol narrows a range to its own part, in proportion to its chance.
// The likeliest symbol has the lowest part, then come the next and the last.

// narrow is the width below which the range is moved up by 32 bits.
const narrow = 1 << 32

// successor returns the next symbol, in a ring of the three.
func successor(symbol uint) uint { return 0b10_01 >> (symbol & 3 * 2) & 3 }

// encode appends the code of a block.
func (m *model) encode(code []byte, masks *index.Masks, block *Outcomes) []byte {
	start := len(code)
	code, low, width := m.narrowDown(code, masks, block)
	// End with the roundest number in the range.
	spare := uint64(1)<<(bits.Len64(width)-1) - 1
	if low += spare; low < spare {
		carry(code)
	}
	code = binary.BigEndian.AppendUint64(code, low&^spare)
	for len(code) > start && code[len(code)-1] == 0 {
		code = code[:len(code)-1]
	}
	return code
}

// narrowDownPortable appends the leading bytes of the range that a block leaves, and returns the rest of it.
func (m *model) narrowDownPortable(code []byte, masks *index.Masks, block *Outcomes) (_ []byte, low, width uint64) {
	var room [BlockPlaces]event
	width = math.MaxUint64
	for _, e := range listEvents(&room, masks, block) {
		o, symbol := m.odds[e>>2%contexts], uint(e&3)
		unlikely := width >> chanceBits * uint64(m.chances[o.grade])
		if width -= unlikely; symbol != o.likeliest() {
			skipped := width
			if width = unlikely >> shareBits * o.share(); symbol != successor(o.likeliest()) {
				skipped, width = skipped+width, unlikely-width
			}
			if low += skipped; low < skipped {
				carry(code)
			}
		}
		if width < narrow {
			code = binary.BigEndian.AppendUint32(code, uint32(low>>32))
			low, width = low<<32, width<<32
		}
	}
	return code, low, width
}

// carry adds one to what has been written. The whole fraction stays below one, so it stops within the block's code.
func carry(code []byte) {
	for i := len(code) - 1; ; i-- {
		if code[i]++; code[i] != 0 {
			return
		}
	}
}

// codeReader gives a code 32 bits at a time.
type codeReader []byte

func (r *codeReader) next() uint64 {
	var word [4]byte
	*r = (*r)[copy(word[:], *r):]
	return uint64(binary.BigEndian.Uint32(word[:]))
}

// decode reads a block.
func (m *model) decode(code codeReader, masks *index.Masks, block *Outcomes) {
	at := code.next()<<32 | code.next()
	m.follow(code, at, masks, block)
}

// followPortable narrows the range as the encoder did. at is the code's place in it, so far.
func (m *model) followPortable(code codeReader, at uint64, masks *index.Masks, block *Outcomes) {
	s, width := newSurroundings(), uint64(math.MaxUint64)
	for row, quiet := range &masks.Quiet {
		var bySymbol [4]uint64
		for s.left = historyMask; quiet != 0; quiet &= quiet - 1 {
			context, slot := s.context(quiet, masks.Threatened[row])
			o := m.odds[context]
			symbol, unlikely := o.likeliest(), width>>chanceBits*uint64(m.chances[o.grade])
			if width -= unlikely; at >= width {
				at, width, symbol = at-width, unlikely>>shareBits*o.share(), successor(symbol)
				if at >= width {
					at, width, symbol = at-width, unlikely-width, successor(symbol)
				}
			}
			if width < narrow {
				at, width = at<<32|code.next(), width<<32
			}
			bySymbol[symbol&3] |= quiet & -quiet
			s.note(slot, symbol)
		}
		block.Lost[row], block.NotWon[row] = bySymbol[symbolLoss], bySymbol[symbolLoss]|bySymbol[symbolDraw]
	}
}

package plane

import "math/bits"

// Block is a square of bits: a word for each row, whose bit n is column n.
type Block [Side]uint64

// Count returns the number of ones.
func (p *Block) Count() (ones int) {
	for _, row := range p {
		ones += bits.OnesCount64(row)
	}
	return ones
}

// Transpose turns the rows into columns.
func (p *Block) Transpose() { p.transpose() }

// transposePortable exchanges the quarters off the diagonal, then theirs, and
// so on down to single bits. Eight rows at a time fit in registers, and go
// through three of the six rounds.
func (p *Block) transposePortable() {
	for i := range 8 {
		a, b, c, d, e, f, g, h := p[i], p[i+8], p[i+16], p[i+24], p[i+32], p[i+40], p[i+48], p[i+56]
		a, e, b, f = exchange(a, e, b, f, 32, 0x00000000FFFFFFFF)
		c, g, d, h = exchange(c, g, d, h, 32, 0x00000000FFFFFFFF)
		a, c, b, d = exchange(a, c, b, d, 16, 0x0000FFFF0000FFFF)
		e, g, f, h = exchange(e, g, f, h, 16, 0x0000FFFF0000FFFF)
		p[i], p[i+8], p[i+16], p[i+24] = exchange(a, b, c, d, 8, 0x00FF00FF00FF00FF)
		p[i+32], p[i+40], p[i+48], p[i+56] = exchange(e, f, g, h, 8, 0x00FF00FF00FF00FF)
	}
	for i := range 8 {
		q := (*[8]uint64)(p[8*i:])
		a, b, c, d, e, f, g, h := q[0], q[1], q[2], q[3], q[4], q[5], q[6], q[7]
		a, e, b, f = exchange(a, e, b, f, 4, 0x0F0F0F0F0F0F0F0F)
		c, g, d, h = exchange(c, g, d, h, 4, 0x0F0F0F0F0F0F0F0F)
		a, c, b, d = exchange(a, c, b, d, 2, 0x3333333333333333)
		e, g, f, h = exchange(e, g, f, h, 2, 0x3333333333333333)
		q[0], q[1], q[2], q[3] = exchange(a, b, c, d, 1, 0x5555555555555555)
		q[4], q[5], q[6], q[7] = exchange(e, f, g, h, 1, 0x5555555555555555)
	}
}

// exchange swaps the masked bits of b with the bits above them in a, and likewise for d and c.
func exchange(a, b, c, d uint64, shift uint, mask uint64) (_, _, _, _ uint64) {
	s, t := (a>>shift^b)&mask, (c>>shift^d)&mask
	return a ^ s<<shift, b ^ s, c ^ t<<shift, d ^ t
}

// This program generates the AVX2 twins of the portable functions in package
// plane. Run it with "go run ./internal/dev assembly".
package main

import (
	"math"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const lineShift = 5 // a line, like a vector, is 32 bytes

func main() {
	asm.ConstraintExpr("!purego")
	transpose()
	sweep()
	fill()
	asm.Generate()
}

func param(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }

// transpose holds four rows in a vector, and works on four vectors at a time.
func transpose() {
	asm.TEXT("transposeAVX2", asm.NOSPLIT, "func(p *[64]uint64)")
	block, masks := operand.Mem{Base: param("p")}, make(map[int]reg.VecVirtual)
	for _, shift := range []int{32, 16, 8, 4, 2, 1} {
		word := asm.GP64()
		masks[shift] = asm.YMM()
		asm.MOVQ(operand.U64(uint64(math.MaxUint64)/(1<<shift+1)), word)
		asm.VMOVQ(word, masks[shift].AsX())
		asm.VPBROADCASTQ(masks[shift].AsX(), masks[shift])
	}
	rounds := func(first, apart int, finish func(a, b reg.VecVirtual)) {
		var v [4]reg.VecVirtual
		for i := range v {
			v[i] = asm.YMM()
			asm.VMOVDQU(block.Offset((first+i*apart)<<lineShift), v[i])
		}
		for i := range 2 {
			exchange(v[i], v[i+2], 8*apart, masks)
		}
		for i := 0; i < len(v); i += 2 {
			exchange(v[i], v[i+1], 4*apart, masks)
			finish(v[i], v[i+1])
		}
		for i := range v {
			asm.VMOVDQU(v[i], block.Offset((first+i*apart)<<lineShift))
		}
	}
	for first := range 4 {
		rounds(first, 4, func(_, _ reg.VecVirtual) {})
	}
	for first := range 4 {
		rounds(4*first, 1, func(a, b reg.VecVirtual) { exchangeWithin(a, b, masks) })
	}
	asm.VZEROUPPER()
	asm.RET()
}

func exchange(a, b reg.VecVirtual, shift int, masks map[int]reg.VecVirtual) {
	t := asm.YMM()
	asm.VPSRLQ(operand.U8(shift), a, t)
	asm.VPXOR(b, t, t)
	asm.VPAND(masks[shift], t, t)
	asm.VPXOR(t, b, b)
	asm.VPSLLQ(operand.U8(shift), t, t)
	asm.VPXOR(t, a, a)
}

// exchangeWithin does the last two rounds, whose rows share a vector, by dealing those to two.
func exchangeWithin(a, b reg.VecVirtual, masks map[int]reg.VecVirtual) {
	c, d := asm.YMM(), asm.YMM()
	asm.VPERM2I128(operand.U8(0x20), b, a, c)
	asm.VPERM2I128(operand.U8(0x31), b, a, d)
	exchange(c, d, 2, masks)
	asm.VPUNPCKLQDQ(d, c, a)
	asm.VPUNPCKHQDQ(d, c, b)
	exchange(a, b, 1, masks)
	asm.VPUNPCKLQDQ(b, a, c)
	asm.VPUNPCKHQDQ(b, a, d)
	asm.VPERM2I128(operand.U8(0x20), d, c, a)
	asm.VPERM2I128(operand.U8(0x31), d, c, b)
}

func sweep() {
	asm.TEXT("sweepAVX2", asm.NOSPLIT, "func(found, open *[64][4]uint64, source *[4]uint64, links *uint32, degree int, flip, chosen uint64) uint64")
	found, open, source, links := param("found"), param("open"), param("source"), param("links")
	degree, chosen, changed, flip := param("degree"), param("chosen"), asm.GP64(), flipParam()
	asm.XORQ(changed, changed)

	asm.Label("row")
	row, offset, wanted := asm.GP64(), asm.GP64(), asm.YMM()
	asm.TZCNTQ(chosen, row)
	asm.JC(operand.LabelRef("done"))
	asm.BLSRQ(chosen, chosen)
	asm.RORXQ(operand.U8(64-lineShift), row, offset)
	asm.VMOVDQU(operand.Mem{Base: open, Index: offset, Scale: 1}, wanted)
	asm.VPTEST(wanted, wanted)
	asm.JZ(operand.LabelRef("row"))

	sum, bit := union(source, links, row, degree), asm.GP64()
	asm.VPXOR(flip, sum, sum)
	asm.VPAND(wanted, sum, sum)
	asm.VPXOR(sum, wanted, wanted)
	asm.VMOVDQU(sum, operand.Mem{Base: found, Index: offset, Scale: 1})
	asm.VMOVDQU(wanted, operand.Mem{Base: open, Index: offset, Scale: 1})
	asm.XORQ(bit, bit)
	asm.VPTEST(sum, sum)
	asm.SETNE(bit.As8())
	asm.SHLXQ(row, bit, bit)
	asm.ORQ(bit, changed)
	asm.JMP(operand.LabelRef("row"))

	asm.Label("done")
	asm.Store(changed, asm.ReturnIndex(0))
	asm.VZEROUPPER()
	asm.RET()
}

func flipParam() reg.VecVirtual {
	flip := asm.YMM()
	asm.VMOVQ(param("flip"), flip.AsX())
	asm.VPBROADCASTQ(flip.AsX(), flip)
	return flip
}

func fill() {
	asm.TEXT("fillAVX2", asm.NOSPLIT, "func(found *[64][4]uint64, source *[4]uint64, links *uint32, degree int, flip uint64)")
	found, source, links, degree, flip, row := param("found"), param("source"), param("links"), param("degree"), flipParam(), asm.GP64()
	asm.XORQ(row, row)
	asm.Label("row")
	sum := union(source, links, row, degree)
	asm.VPXOR(flip, sum, sum)
	asm.VMOVDQU(sum, operand.Mem{Base: found})
	asm.ADDQ(operand.U8(1<<lineShift), found)
	asm.INCQ(row)
	asm.CMPQ(row, operand.U8(64))
	asm.JB(operand.LabelRef("row"))
	asm.VZEROUPPER()
	asm.RET()
}

// union joins a row's linked lines, four in each round.
func union(source, links, row, degree reg.Register) reg.VecVirtual {
	at, end, sum := asm.GP64(), asm.GP64(), asm.YMM()
	asm.MOVQ(row, at)
	asm.IMULQ(degree, at)
	asm.LEAQ(operand.Mem{Base: links, Index: at, Scale: 4}, at)
	asm.LEAQ(operand.Mem{Base: at, Index: degree, Scale: 4}, end)
	asm.VPXOR(sum, sum, sum)
	asm.Label("links")
	for i := range 4 {
		line := asm.GP64()
		asm.MOVL(operand.Mem{Base: at, Disp: 4 * i}, line.As32())
		asm.SHLQ(operand.U8(lineShift), line)
		asm.VPOR(operand.Mem{Base: source, Index: line, Scale: 1}, sum, sum)
	}
	asm.ADDQ(operand.U8(16), at)
	asm.CMPQ(at, end)
	asm.JB(operand.LabelRef("links"))
	return sum
}

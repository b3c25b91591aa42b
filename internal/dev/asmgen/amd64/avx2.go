package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kelso-checkers/kelso/internal/dev/asmgen/layout"
)

var ymm = vectorKind{32, asm.YMM, asm.VMOVDQU}

// inOrder undoes the way that packing interleaves the halves of two vectors.
const inOrder = 0b11_01_10_00

// forwardAVX2 reads the sums back from memory, since they fill all sixteen registers.
func forwardAVX2(accumulator, head operand.Mem) reg.VecVirtual {
	ymm.updateSums(accumulator)
	first := firstLayer(head, multiplyPairs(accumulator))
	return lastLayer(head, secondLayer(head, first))
}

// multiplyPairs leaves the products on the stack, as bytes.
func multiplyPairs(sums operand.Mem) operand.Mem {
	asm.Comment("Clip the sums and multiply them in pairs.")
	result := asm.AllocLocal(layout.Products)
	limit, zero := ymm.words("sumLimit", layout.SumScale), asm.YMM()
	asm.VPXOR(zero, zero, zero)
	for i := 0; i < layout.Products/ymm.bytes; i++ {
		var halves [2]reg.VecVirtual
		for half := range halves {
			a, b, offset := asm.YMM(), asm.YMM(), (2*i+half)*ymm.bytes
			asm.VPMINSW(sums.Offset(offset), limit, a)
			asm.VPMINSW(sums.Offset(offset+2*layout.Products), limit, b)
			multiplyClipped(a, b, zero)
			halves[half] = a
		}
		asm.VPACKUSWB(halves[1], halves[0], halves[0])
		asm.VPERMQ(operand.U8(inOrder), halves[0], halves[0])
		asm.VMOVDQU(halves[0], result.Offset(i*ymm.bytes))
	}
	return result
}

// multiplyClipped multiplies a by b, both already clipped from above. A negative
// b needs no clip: the product is then negative, and packs to zero.
func multiplyClipped(a, b, zero reg.VecVirtual) {
	asm.VPMAXSW(zero, a, a)
	asm.VPSLLW(operand.U8(6), a, a)
	asm.VPMULHRSW(b, a, a)
}

func firstLayer(head, input operand.Mem) []reg.VecVirtual {
	asm.Comment("First dense layer, four inputs at a time.")
	ones := ymm.words("ones", 1)
	sums := ymm.load(head.Offset(layout.Bias1), 4*layout.Hidden1)
	for group := range layout.Products / 4 {
		inputs := ymm.repeat(input.Offset(4 * group))
		for i, sum := range sums {
			terms := asm.YMM()
			asm.VPMADDUBSW(head.Offset(layout.Weights1+(group*len(sums)+i)*ymm.bytes), inputs, terms)
			asm.VPMADDWD(ones, terms, terms)
			asm.VPADDD(terms, sum, sum)
		}
	}
	return sums
}

// activate clips two vectors of 32-bit sums into one of 16-bit activations.
func activate(low, high, limit reg.Register) reg.VecVirtual {
	packed := asm.YMM()
	asm.VPACKUSDW(high, low, packed)
	asm.VPMINUW(limit, packed, packed)
	asm.VPERMQ(operand.U8(inOrder), packed, packed)
	return packed
}

func secondLayer(head operand.Mem, first []reg.VecVirtual) []reg.VecVirtual {
	asm.Comment("Second dense layer, two inputs at a time.")
	limit, input := ymm.words("hiddenLimit", layout.HiddenScale), asm.AllocLocal(2*layout.Hidden1)
	asm.VMOVDQU(activate(first[0], first[1], limit), input)
	sums := ymm.load(head.Offset(layout.Bias2), 4*layout.Hidden2)
	for pair := range layout.Hidden1 / 2 {
		inputs := ymm.repeat(input.Offset(4 * pair))
		for i, sum := range sums {
			terms := asm.YMM()
			asm.VPMADDWD(head.Offset(layout.Weights2+(pair*len(sums)+i)*ymm.bytes), inputs, terms)
			asm.VPADDD(terms, sum, sum)
		}
	}
	for _, sum := range sums {
		asm.VPSRAD(operand.U8(layout.Weight2Shift), sum, sum)
	}
	return []reg.VecVirtual{activate(sums[0], sums[1], limit), activate(sums[2], sums[3], limit)}
}

func lastLayer(head operand.Mem, input []reg.VecVirtual) reg.VecVirtual {
	asm.Comment("Output layer.")
	for i, vector := range input {
		asm.VPMADDWD(head.Offset(layout.Weights3+i*ymm.bytes), vector, vector)
	}
	asm.VPADDD(input[1], input[0], input[0])
	return input[0]
}

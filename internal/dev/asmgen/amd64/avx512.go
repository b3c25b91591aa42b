package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kelso-checkers/kelso/internal/dev/asmgen/layout"
)

var zmm = vectorKind{64, asm.ZMM, func(from, to operand.Op) { asm.VMOVDQU64(from, to) }}

// chains is the number of running totals among which a layer's terms are
// shared, so that a multiplication need not wait for the one before.
const chains = 4

// forwardAVX512 uses VNNI, which multiplies and adds in one instruction.
func forwardAVX512(accumulator, head operand.Mem) reg.VecVirtual {
	products := wideProducts(zmm.updateSums(accumulator))
	limit := ymm.words("wideHiddenLimit", layout.HiddenScale)

	asm.Comment("First dense layer, four inputs at a time.")
	first := multiplyAdd(asm.VPDPBUSD, head.Offset(layout.Bias1), layout.Products/4, func(group int) (input, weights operand.Mem) {
		return products.Offset(packedPlace(4 * group)), head.Offset(layout.Weights1 + group*zmm.bytes)
	})
	hidden := asm.AllocLocal(2 * layout.Hidden1)
	asm.VMOVDQU(narrow(first, limit), hidden)

	asm.Comment("Second dense layer, two inputs at a time.")
	var second [2]reg.VecVirtual
	for half := range second {
		sums := multiplyAdd(asm.VPDPWSSD, head.Offset(layout.Bias2+half*zmm.bytes), layout.Hidden1/2, func(pair int) (input, weights operand.Mem) {
			return hidden.Offset(4 * pair), head.Offset(layout.Weights2 + (2*pair+half)*zmm.bytes)
		})
		asm.VPSRAD(operand.U8(layout.Weight2Shift), sums, sums)
		second[half] = narrow(sums, limit)
	}
	return lastLayer(head, second[:])
}

// wideProducts leaves the products on the stack, as bytes in the order of [packedPlace].
func wideProducts(sums []reg.VecVirtual) operand.Mem {
	asm.Comment("Clip the sums and multiply them in pairs.")
	result := asm.AllocLocal(layout.Products)
	limit, zero := zmm.words("sumLimit", layout.SumScale), zeroVector()
	products := sums[:len(sums)/2]
	for i, a := range products {
		b := sums[len(products)+i]
		asm.VPMINSW(limit, a, a)
		asm.VPMINSW(limit, b, b)
		multiplyClipped(a, b, zero)
	}
	for i := 0; i < len(products); i += 2 {
		asm.VPACKUSWB(products[i+1], products[i], products[i])
		zmm.move(products[i], result.Offset(i/2*zmm.bytes))
	}
	return result
}

// packedPlace returns where packing puts a product: it takes eight from each of two vectors in turn.
func packedPlace(product int) int {
	return product/64*64 + product%32/8*16 + product%64/32*8 + product%8
}

// multiplyAdd returns the biases plus count terms, each four bytes of input by a vector of weights.
func multiplyAdd(op func(...operand.Op), biases operand.Mem, count int, term func(int) (input, weights operand.Mem)) reg.VecVirtual {
	totals := zmm.load(biases, zmm.bytes)
	for len(totals) < chains {
		totals = append(totals, zeroVector())
	}
	for i := range count {
		input, weights := term(i)
		op(weights, zmm.repeat(input), totals[i%chains])
	}
	for ; len(totals) > 1; totals = totals[:len(totals)/2] {
		for i, other := range totals[len(totals)/2:] {
			asm.VPADDD(other, totals[i], totals[i])
		}
	}
	return totals[0]
}

// narrow clips sixteen 32-bit sums into 16-bit activations.
func narrow(sums, limit reg.VecVirtual) reg.VecVirtual {
	high := asm.YMM()
	asm.VEXTRACTI64X4(operand.U8(1), sums, high)
	return activate(sums.AsY(), high, limit)
}

func zeroVector() reg.VecVirtual {
	vector := asm.ZMM()
	asm.VPXORD(vector, vector, vector)
	return vector
}

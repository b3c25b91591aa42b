// This program generates the network's AVX2 kernel, the twin of
// forwardPortable. It lives in a module of its own so that Kelso does not
// depend on avo. Run it with "go generate ./internal/network".
package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kelso-checkers/kelso/internal/asmgen/layout"
)

const (
	vectorBytes = 32
	// inOrder undoes the way that packing interleaves the halves of two vectors.
	inOrder = 0b11_01_10_00
)

func main() {
	asm.ConstraintExpr("!purego")
	asm.TEXT("forwardAVX2", asm.NOSPLIT, "func(a, rows, head, features *byte, flip uint64) int32")
	accumulator, head := pointer("a"), pointer("head")
	updateSums(accumulator)
	first := firstLayer(head, multiplyPairs(accumulator))
	asm.Store(lastLayer(head, secondLayer(head, first)), asm.ReturnIndex(0))
	asm.VZEROUPPER()
	asm.RET()
	asm.Generate()
}

func parameter(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
func pointer(name string) operand.Mem    { return operand.Mem{Base: parameter(name)} }

func loadVectors(from operand.Mem, count int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, count)
	for i := range vectors {
		vectors[i] = asm.YMM()
		asm.VMOVDQU(from.Offset(i*vectorBytes), vectors[i])
	}
	return vectors
}

// words returns a vector with value in each 16-bit lane.
func words(name string, value uint16) reg.VecVirtual {
	vector := asm.YMM()
	asm.VPBROADCASTD(asm.ConstData(name, operand.U32(uint32(value)*0x10001)), vector)
	return vector
}

func updateSums(accumulator operand.Mem) {
	asm.Comment("The sums fill all sixteen registers while rows are added and subtracted.")
	rows, features, flip := pointer("rows"), pointer("features"), parameter("flip")
	sums := loadVectors(accumulator, 2*layout.Width/vectorBytes)
	for i := range layout.FeatureSets {
		stored := accumulator.Offset(layout.Features + 8*i)
		added, removed, changed := asm.GP64(), asm.GP64(), asm.GP64()
		asm.MOVQ(features.Offset(8*i), added)
		asm.MOVQ(stored, removed)
		asm.MOVQ(added, stored)
		asm.MOVQ(added, changed)
		asm.XORQ(removed, changed)
		first := rows.Offset(i * 64 << layout.RowShift)
		asm.ANDQ(changed, added)
		applyRows(fmt.Sprint("add_", i), asm.VPADDW, added, flip, first, sums)
		asm.ANDQ(changed, removed)
		applyRows(fmt.Sprint("remove_", i), asm.VPSUBW, removed, flip, first, sums)
	}
	for i, sum := range sums {
		asm.VMOVDQU(sum, accumulator.Offset(i*vectorBytes))
	}
}

// applyRows applies op with one row for each bit of set. The zero flag must describe set.
func applyRows(label string, op func(...operand.Op), set, flip reg.Register, rows operand.Mem, sums []reg.VecVirtual) {
	done := fmt.Sprintf("%s_done", label)
	asm.JZ(operand.LabelRef(done))
	asm.Label(label)
	row, rest := asm.GP64(), asm.GP64()
	// A CPU without BMI1 runs this as BSF, which gives the same index.
	asm.TZCNTQ(set, row)
	asm.XORQ(flip, row)
	asm.SHLQ(operand.U8(layout.RowShift), row)
	asm.ADDQ(rows.Base, row)
	for i, sum := range sums {
		op(operand.Mem{Base: row, Disp: rows.Disp + i*vectorBytes}, sum, sum)
	}
	asm.LEAQ(operand.Mem{Base: set, Disp: -1}, rest)
	asm.ANDQ(rest, set)
	asm.JNZ(operand.LabelRef(label))
	asm.Label(done)
}

// multiplyPairs leaves the products on the stack, as bytes.
func multiplyPairs(sums operand.Mem) operand.Mem {
	asm.Comment("Clip the sums and multiply them in pairs.")
	result := asm.AllocLocal(layout.Products)
	limit, zero := words("sumLimit", layout.SumScale), asm.YMM()
	asm.VPXOR(zero, zero, zero)
	for i := 0; i < layout.Products/vectorBytes; i++ {
		var halves [2]reg.VecVirtual
		for half := range halves {
			a, b, offset := asm.YMM(), asm.YMM(), (2*i+half)*vectorBytes
			asm.VPMINSW(sums.Offset(offset), limit, a)
			asm.VPMINSW(sums.Offset(offset+2*layout.Products), limit, b)
			// A negative b needs no clip: the product is then negative, and packs to zero.
			asm.VPMAXSW(zero, a, a)
			asm.VPSLLW(operand.U8(6), a, a)
			asm.VPMULHRSW(b, a, a)
			halves[half] = a
		}
		asm.VPACKUSWB(halves[1], halves[0], halves[0])
		asm.VPERMQ(operand.U8(inOrder), halves[0], halves[0])
		asm.VMOVDQU(halves[0], result.Offset(i*vectorBytes))
	}
	return result
}

func firstLayer(head, input operand.Mem) []reg.VecVirtual {
	asm.Comment("First dense layer, four inputs at a time.")
	ones := words("ones", 1)
	sums := loadVectors(head.Offset(layout.Bias1), 4*layout.Hidden1/vectorBytes)
	for group := range layout.Products / 4 {
		inputs := asm.YMM()
		asm.VPBROADCASTD(input.Offset(4*group), inputs)
		for i, sum := range sums {
			terms := asm.YMM()
			asm.VPMADDUBSW(head.Offset(layout.Weights1+(group*len(sums)+i)*vectorBytes), inputs, terms)
			asm.VPMADDWD(ones, terms, terms)
			asm.VPADDD(terms, sum, sum)
		}
	}
	return sums
}

// activate clips two vectors of 32-bit sums into one of 16-bit activations.
func activate(low, high, limit reg.VecVirtual) reg.VecVirtual {
	packed := asm.YMM()
	asm.VPACKUSDW(high, low, packed)
	asm.VPMINUW(limit, packed, packed)
	asm.VPERMQ(operand.U8(inOrder), packed, packed)
	return packed
}

func secondLayer(head operand.Mem, first []reg.VecVirtual) []reg.VecVirtual {
	asm.Comment("Second dense layer, two inputs at a time.")
	limit, input := words("hiddenLimit", layout.HiddenScale), asm.AllocLocal(2*layout.Hidden1)
	asm.VMOVDQU(activate(first[0], first[1], limit), input)
	sums := loadVectors(head.Offset(layout.Bias2), 4*layout.Hidden2/vectorBytes)
	for pair := range layout.Hidden1 / 2 {
		inputs := asm.YMM()
		asm.VPBROADCASTD(input.Offset(4*pair), inputs)
		for i, sum := range sums {
			terms := asm.YMM()
			asm.VPMADDWD(head.Offset(layout.Weights2+(pair*len(sums)+i)*vectorBytes), inputs, terms)
			asm.VPADDD(terms, sum, sum)
		}
	}
	for _, sum := range sums {
		asm.VPSRAD(operand.U8(layout.Weight2Shift), sum, sum)
	}
	return []reg.VecVirtual{activate(sums[0], sums[1], limit), activate(sums[2], sums[3], limit)}
}

func lastLayer(head operand.Mem, input []reg.VecVirtual) reg.Register {
	asm.Comment("Output layer.")
	for i, vector := range input {
		asm.VPMADDWD(head.Offset(layout.Weights3+i*vectorBytes), vector, vector)
	}
	total, other, output := input[0], asm.XMM(), asm.GP32()
	asm.VPADDD(input[1], total, total)
	asm.VEXTRACTI128(operand.U8(1), total, other)
	asm.VPADDD(other, total.AsX(), total.AsX())
	for _, swap := range []uint8{0b01_00_11_10, 0b10_11_00_01} {
		asm.VPSHUFD(operand.U8(swap), total.AsX(), other)
		asm.VPADDD(other, total.AsX(), total.AsX())
	}
	asm.VMOVD(total.AsX(), output)
	asm.ADDL(head.Offset(layout.Bias3), output)
	return output
}

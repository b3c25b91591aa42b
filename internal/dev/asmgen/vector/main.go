// This program generates the trainer's AVX2 kernels, the twins of the portable
// functions in package vector. Run it with "go run ./internal/dev assembly".
package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

// Predicates of VCMPPS.
const equal, less = 0, 1

func main() {
	asm.ConstraintExpr("!purego")
	const sparse = "func(vector, matrix []float32, rows []int32)"
	function("sumRowsAVX2", sparse, sumRows)
	function("addToRowsAVX2", sparse, addToRows)
	function("multiplyAVX2", "func(dst, matrix, input []float32)", multiply)
	function("backPropagateAVX2", "func(inputSlope, matrixSlope, matrix, input, outputSlope []float32)", backPropagate)
	function("pairAVX2", "func(products, sums []float32)", pair)
	function("unpairAVX2", "func(products, sums, sumSlope []float32)", unpair)
	function("activateAVX2", "func(values, biases []float32)", activate)
	function("unclipAVX2", "func(slopes, values []float32)", unclip)
	asm.Generate()
}

func function(name, signature string, body func()) {
	asm.TEXT(name, asm.NOSPLIT, signature)
	body()
	asm.VZEROUPPER()
	asm.RET()
}

func base(slice string) reg.Register { return asm.Load(asm.Param(slice).Base(), asm.GP64()) }

// byteLength returns the size of a slice of four-byte elements.
func byteLength(slice string) reg.Register {
	length := asm.Load(asm.Param(slice).Len(), asm.GP64())
	asm.SHLQ(operand.U8(2), length)
	return length
}

func at(base, offset reg.Register) operand.Mem {
	return operand.Mem{Base: base, Index: offset, Scale: 1}
}

// loop runs body, at least once, for each offset from 0 up to limit.
func loop(label string, limit reg.Register, step int, body func(offset reg.Register)) {
	offset := asm.GP64()
	asm.XORQ(offset, offset)
	asm.Label(label)
	body(offset)
	asm.ADDQ(operand.U32(step), offset)
	asm.CMPQ(offset, limit)
	asm.JB(operand.LabelRef(label))
}

func zeros(count int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, count)
	for i := range vectors {
		vectors[i] = asm.YMM()
		asm.VXORPS(vectors[i], vectors[i], vectors[i])
	}
	return vectors
}

// eachListedRow runs body on the part of each listed row that starts at column.
func eachListedRow(rowBytes, column reg.Register, body func(part operand.Mem)) {
	matrix, rows := base("matrix"), base("rows")
	asm.ADDQ(column, matrix)
	loop("row", byteLength("rows"), 4, func(entry reg.Register) {
		row := asm.GP64()
		asm.MOVLQZX(at(rows, entry), row)
		asm.IMULQ(rowBytes, row)
		body(at(matrix, row))
	})
}

func sumRows() {
	dst, rowBytes := base("vector"), byteLength("vector")
	loop("columns", rowBytes, 8*vectorBytes, func(column reg.Register) {
		sums := zeros(8)
		eachListedRow(rowBytes, column, func(part operand.Mem) {
			for i, sum := range sums {
				asm.VADDPS(part.Offset(i*vectorBytes), sum, sum)
			}
		})
		for i, sum := range sums {
			asm.VMOVUPS(sum, at(dst, column).Offset(i*vectorBytes))
		}
	})
}

func addToRows() {
	src, rowBytes := base("vector"), byteLength("vector")
	loop("columns", rowBytes, 8*vectorBytes, func(column reg.Register) {
		terms := zeros(8)
		for i, term := range terms {
			asm.VMOVUPS(at(src, column).Offset(i*vectorBytes), term)
		}
		eachListedRow(rowBytes, column, func(part operand.Mem) {
			for i, term := range terms {
				sum := asm.YMM()
				asm.VADDPS(part.Offset(i*vectorBytes), term, sum)
				asm.VMOVUPS(sum, part.Offset(i*vectorBytes))
			}
		})
	})
}

// multiply takes eight dot products at a time.
func multiply() {
	dst, matrix, input, rowBytes := base("dst"), base("matrix"), base("input"), byteLength("input")
	loop("rows", byteLength("dst"), vectorBytes, func(output reg.Register) {
		sums := zeros(8)
		loop("columns", rowBytes, vectorBytes, func(column reg.Register) {
			inputs, weights := asm.YMM(), asm.GP64()
			asm.VMOVUPS(at(input, column), inputs)
			asm.LEAQ(at(matrix, column), weights)
			for _, sum := range sums {
				asm.VFMADD231PS(operand.Mem{Base: weights}, inputs, sum)
				asm.ADDQ(rowBytes, weights)
			}
		})
		asm.VMOVUPS(sumEach(sums), at(dst, output))
		asm.LEAQ(operand.Mem{Base: matrix, Index: rowBytes, Scale: 8}, matrix)
	})
}

// sumEach returns a vector whose lane i is the sum of the lanes of v[i].
func sumEach(v []reg.VecVirtual) reg.VecVirtual {
	for _, distance := range []int{1, 2} {
		for i := 0; i < 8; i += 2 * distance {
			asm.VHADDPS(v[i+distance], v[i], v[i])
		}
	}
	asm.VPERM2F128(operand.U8(0x20), v[4], v[0], v[1])
	asm.VPERM2F128(operand.U8(0x31), v[4], v[0], v[0])
	asm.VADDPS(v[1], v[0], v[0])
	return v[0]
}

func backPropagate() {
	inputSlope, matrixSlope, matrix := base("inputSlope"), base("matrixSlope"), base("matrix")
	input, rowBytes := base("input"), byteLength("input")
	outputSlope, outputBytes := base("outputSlope"), byteLength("outputSlope")
	loop("columns", rowBytes, 2*vectorBytes, func(column reg.Register) {
		sums, cell := zeros(2), asm.GP64()
		asm.MOVQ(column, cell)
		loop("rows", outputBytes, 4, func(output reg.Register) {
			slope := asm.YMM()
			asm.VBROADCASTSS(at(outputSlope, output), slope)
			for i, sum := range sums {
				offset, total := i*vectorBytes, asm.YMM()
				asm.VFMADD231PS(at(matrix, cell).Offset(offset), slope, sum)
				asm.VMOVUPS(at(matrixSlope, cell).Offset(offset), total)
				asm.VFMADD231PS(at(input, column).Offset(offset), slope, total)
				asm.VMOVUPS(total, at(matrixSlope, cell).Offset(offset))
			}
			asm.ADDQ(rowBytes, cell)
		})
		for i, sum := range sums {
			asm.VMOVUPS(sum, at(inputSlope, column).Offset(i*vectorBytes))
		}
	})
}

// eachPair runs body with the places of two vectors of sums that are
// multiplied together, and with their clipped values.
func eachPair(name string, body func(products operand.Mem, places [2]reg.Register, clipped [2]reg.VecVirtual)) {
	products, sums, half := base("products"), base("sums"), byteLength("products")
	zero, one := clipRange(name)
	loop("pairs", half, vectorBytes, func(offset reg.Register) {
		places, clipped := [2]reg.Register{offset, asm.GP64()}, [2]reg.VecVirtual{asm.YMM(), asm.YMM()}
		asm.LEAQ(at(offset, half), places[1])
		for i, place := range places {
			asm.VMINPS(at(sums, place), one, clipped[i])
			asm.VMAXPS(zero, clipped[i], clipped[i])
		}
		body(at(products, offset), places, clipped)
	})
}

func pair() {
	eachPair("pair", func(products operand.Mem, _ [2]reg.Register, clipped [2]reg.VecVirtual) {
		asm.VMULPS(clipped[1], clipped[0], clipped[0])
		asm.VMOVUPS(clipped[0], products)
	})
}

func unpair() {
	sums, sumSlope := base("sums"), base("sumSlope")
	eachPair("unpair", func(productSlope operand.Mem, places [2]reg.Register, clipped [2]reg.VecVirtual) {
		for i, place := range places {
			unclipped, slope := asm.YMM(), asm.YMM()
			asm.VCMPPS(operand.U8(equal), at(sums, place), clipped[i], unclipped)
			asm.VMULPS(productSlope, clipped[1-i], slope)
			asm.VANDPS(unclipped, slope, slope)
			asm.VMOVUPS(slope, at(sumSlope, place))
		}
	})
}

func clipRange(name string) (zero, one reg.VecVirtual) {
	one = asm.YMM()
	asm.VBROADCASTSS(asm.ConstData(name+"One", operand.F32(1)), one)
	return zeros(1)[0], one
}

func activate() {
	values, biases := base("values"), base("biases")
	zero, one := clipRange("activate")
	loop("values", byteLength("values"), vectorBytes, func(offset reg.Register) {
		value := asm.YMM()
		asm.VMOVUPS(at(values, offset), value)
		asm.VADDPS(at(biases, offset), value, value)
		asm.VMINPS(one, value, value)
		asm.VMAXPS(zero, value, value)
		asm.VMOVUPS(value, at(values, offset))
	})
}

func unclip() {
	slopes, values := base("slopes"), base("values")
	zero, one := clipRange("unclip")
	loop("values", byteLength("values"), vectorBytes, func(offset reg.Register) {
		value, inside := asm.YMM(), asm.YMM()
		asm.VMOVUPS(at(values, offset), value)
		asm.VCMPPS(operand.U8(less), value, zero, inside)
		asm.VCMPPS(operand.U8(less), one, value, value)
		asm.VANDPS(value, inside, inside)
		asm.VANDPS(at(slopes, offset), inside, inside)
		asm.VMOVUPS(inside, at(slopes, offset))
	})
}

// This program generates the network's amd64 kernels, the twins of
// forwardPortable. It lives in a module of its own so that Kelso does not
// depend on avo. Run it with "go run ./internal/dev assembly".
package main

import (
	"fmt"

	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/kelso-checkers/kelso/internal/dev/asmgen/layout"
)

func main() {
	asm.ConstraintExpr("!purego")
	kernel("forwardAVX2", forwardAVX2)
	kernel("forwardAVX512", forwardAVX512)
	asm.Generate()
}

// kernel writes one function. Its body returns the terms of the output, in eight 32-bit lanes.
func kernel(name string, body func(accumulator, head operand.Mem) reg.VecVirtual) {
	asm.TEXT(name, asm.NOSPLIT, "func(a, rows, head, features *byte, flip uint64) int32")
	accumulator, head := pointer("a"), pointer("head")
	terms := body(accumulator, head)
	total, other, output := terms.AsX(), asm.XMM(), asm.GP32()
	asm.VEXTRACTI128(operand.U8(1), terms, other)
	asm.VPADDD(other, total, total)
	for _, swap := range []uint8{0b01_00_11_10, 0b10_11_00_01} {
		asm.VPSHUFD(operand.U8(swap), total, other)
		asm.VPADDD(other, total, total)
	}
	asm.VMOVD(total, output)
	asm.ADDL(head.Offset(layout.Bias3), output)
	asm.Store(output, asm.ReturnIndex(0))
	asm.VZEROUPPER()
	asm.RET()
}

func parameter(name string) reg.Register { return asm.Load(asm.Param(name), asm.GP64()) }
func pointer(name string) operand.Mem    { return operand.Mem{Base: parameter(name)} }

// vectorKind is the vectors of one instruction set.
type vectorKind struct {
	bytes int
	fresh func() reg.VecVirtual
	move  func(from, to operand.Op)
}

func (k vectorKind) load(from operand.Mem, bytes int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, bytes/k.bytes)
	for i := range vectors {
		vectors[i] = k.fresh()
		k.move(from.Offset(i*k.bytes), vectors[i])
	}
	return vectors
}

// repeat returns a vector with the same four bytes in each 32-bit lane.
func (k vectorKind) repeat(from operand.Mem) reg.VecVirtual {
	vector := k.fresh()
	asm.VPBROADCASTD(from, vector)
	return vector
}

// words returns a vector with value in each 16-bit lane.
func (k vectorKind) words(name string, value uint16) reg.VecVirtual {
	return k.repeat(asm.ConstData(fmt.Sprint(name, 8*k.bytes), operand.U32(uint32(value)*0x10001)))
}

// updateSums returns the sums, which it also stores.
func (k vectorKind) updateSums(accumulator operand.Mem) []reg.VecVirtual {
	asm.Comment("The sums stay in registers while rows are added and subtracted.")
	rows, features, flip := pointer("rows"), pointer("features"), parameter("flip")
	sums := k.load(accumulator, 2*layout.Width)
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
		k.applyRows(fmt.Sprint("add_", i), asm.VPADDW, added, flip, first, sums)
		asm.ANDQ(changed, removed)
		k.applyRows(fmt.Sprint("remove_", i), asm.VPSUBW, removed, flip, first, sums)
	}
	for i, sum := range sums {
		k.move(sum, accumulator.Offset(i*k.bytes))
	}
	return sums
}

// applyRows applies op with one row for each bit of set. The zero flag must describe set.
func (k vectorKind) applyRows(label string, op func(...operand.Op), set, flip reg.Register, rows operand.Mem, sums []reg.VecVirtual) {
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
		op(operand.Mem{Base: row, Disp: rows.Disp + i*k.bytes}, sum, sum)
	}
	asm.LEAQ(operand.Mem{Base: set, Disp: -1}, rest)
	asm.ANDQ(rest, set)
	asm.JNZ(operand.LabelRef(label))
	asm.Label(done)
}

// This program generates the BMI2 twins of the portable range coder in package
// tablefile. Run it with "go run ./internal/dev assembly".
package main

import (
	asm "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layouts of index.Masks, tablefile.Outcomes and tablefile.model.
const (
	blockBytes   = 512
	quietAt      = 0
	threatenedAt = blockBytes
	lostAt       = 0
	notWonAt     = blockBytes
	oddsAt       = 2 * 256 // after the chances
)

type imm = operand.U8

func main() {
	asm.ConstraintExpr("!purego")
	encode()
	decode()
	asm.Generate()
}

func jump(how func(operand.Op), label string) { how(operand.LabelRef(label)) }

func at(base, index reg.Register, scale uint8, offset int) operand.Mem {
	return operand.Mem{Base: base, Index: index, Scale: scale, Disp: offset}
}

// walk is the way through a block that the encoder and the decoder share. Only
// what each symbol needs is in registers. No store's address waits for a load,
// since a CPU that does not let loads pass such a store would crawl.
type walk struct {
	model, quiet, threatened, width, left reg.GPVirtual
	row, history                          operand.Mem
	// These are of the symbol in hand.
	column, slot, above, odds, unlikely reg.GPVirtual
}

func newWalk() *walk {
	w := &walk{row: asm.AllocLocal(8), history: asm.AllocLocal(128)}
	for _, r := range []*reg.GPVirtual{&w.model, &w.quiet, &w.threatened, &w.width, &w.left, &w.column, &w.slot, &w.above, &w.odds, &w.unlikely} {
		*r = asm.GP64()
	}
	asm.Load(asm.Param("m"), w.model)
	asm.MOVQ(operand.U64(0x3F3F3F3F3F3F3F3F), w.left)
	for offset := 0; offset < 128; offset += 8 {
		asm.MOVQ(w.left, w.history.Offset(offset))
	}
	asm.MOVQ(operand.I32(-1), w.width)
	asm.MOVQ(operand.U32(0), w.row)
	return w
}

// word returns the present row of a block in the structure that a parameter points to.
func (w *walk) word(param string, offset int) operand.Mem {
	base := asm.Load(asm.Param(param), asm.GP64())
	asm.ADDQ(w.row, base)
	return operand.Mem{Base: base, Disp: offset}
}

func copyWord(from, to operand.Mem) {
	word := asm.GP64()
	asm.MOVQ(from, word)
	asm.MOVQ(word, to)
}

// beginSymbol finds the odds of the row's next symbol, and takes the unlikely part off the width.
func (w *walk) beginSymbol() {
	asm.MOVQ(w.word("masks", quietAt), w.quiet)
	asm.MOVQ(w.word("masks", threatenedAt), w.threatened)
	asm.MOVL(operand.U32(63), w.left.As32())
	asm.TESTQ(w.quiet, w.quiet)
	jump(asm.JZ, "rowDone")

	asm.Label("symbol")
	context, chance := asm.GP64(), asm.GP64()
	asm.TZCNTQ(w.quiet, w.column)
	asm.SHRXQ(w.column, w.threatened, context)
	asm.ANDL(imm(1), context.As32())
	asm.LEAQ(at(context, w.column, 2, 0), w.slot)
	asm.MOVBLZX(w.history.Idx(w.slot, 1), w.above.As32())
	asm.LEAQ(at(context, w.above, 2, 0), context)
	asm.SHLL(imm(6), context.As32())
	asm.ADDL(w.left.As32(), context.As32())
	asm.MOVBLZX(at(w.model, context, 2, oddsAt), chance.As32())
	asm.MOVBLZX(at(w.model, context, 2, oddsAt+1), w.odds.As32())
	asm.MOVWLZX(at(w.model, chance, 2, 0), chance.As32())
	asm.MOVQ(w.width, w.unlikely)
	asm.SHRQ(imm(16), w.unlikely)
	asm.IMULQ(chance, w.unlikely)
	asm.SUBQ(w.unlikely, w.width)
}

// nextPart makes the width that of the symbol after the likeliest, and leaves that of the last in unlikely.
func (w *walk) nextPart() {
	share := asm.GP64()
	asm.MOVQ(w.odds, share)
	asm.SHRQ(imm(1), share)
	asm.ORQ(imm(1), share)
	asm.MOVQ(w.unlikely, w.width)
	asm.SHRQ(imm(7), w.width)
	asm.IMULQ(share, w.width)
	asm.SUBQ(w.width, w.unlikely)
}

// succeed turns a symbol into the next.
func succeed(symbol reg.GPVirtual) {
	ring := asm.GP64()
	asm.MOVL(operand.U32(0b10_01), ring.As32())
	asm.ADDL(symbol.As32(), symbol.As32())
	asm.SHRXL(symbol.As32(), ring.As32(), symbol.As32())
	asm.ANDL(imm(3), symbol.As32())
}

// endSymbol notes a symbol and goes on to the next. It jumps to "widen" first, if the range is narrow.
func (w *walk) endSymbol(symbol reg.GPVirtual) {
	asm.LEAQ(at(symbol, w.above, 4, 0), w.above)
	asm.ANDL(imm(63), w.above.As32())
	asm.MOVB(w.above.As8(), w.history.Idx(w.slot, 1))
	asm.ANDL(imm(15), w.above.As32())
	asm.SHLL(imm(4), w.left.As32())
	asm.ORL(w.above.As32(), w.left.As32())
	asm.ANDL(imm(63), w.left.As32())
	high := asm.GP64()
	asm.RORXQ(imm(32), w.width, high)
	asm.TESTL(high.As32(), high.As32())
	jump(asm.JZ, "widen")
	asm.Label("wide")
	asm.BLSRQ(w.quiet, w.quiet)
	jump(asm.JNZ, "symbol")
	asm.Label("rowDone")
}

func (w *walk) endRow(again string) {
	asm.ADDQ(imm(8), w.row)
	asm.CMPQ(w.row, operand.U32(blockBytes))
	jump(asm.JB, again)
}

func encode() {
	asm.TEXT("encodeBMI2", asm.NOSPLIT, "func(m, masks, block, code *byte) (length int, low, width uint64)")
	w, lost, notWon := newWalk(), asm.AllocLocal(8), asm.AllocLocal(8)
	out, low := asm.Load(asm.Param("code"), asm.GP64()), asm.GP64()
	asm.XORQ(low, low)
	asm.Label("row")
	copyWord(w.word("block", lostAt), lost)
	copyWord(w.word("block", notWonAt), notWon)
	w.beginSymbol()
	symbol, guess := asm.GP64(), asm.GP64()
	asm.SHRXQ(w.column, lost, symbol)
	asm.SHRXQ(w.column, notWon, guess)
	asm.ANDL(imm(1), symbol.As32())
	asm.ANDL(imm(1), guess.As32())
	asm.ADDL(guess.As32(), symbol.As32())
	asm.MOVL(w.odds.As32(), guess.As32())
	asm.ANDL(imm(3), guess.As32())
	asm.CMPL(guess.As32(), symbol.As32())
	jump(asm.JNE, "unlikely")
	asm.Label("known")
	w.endSymbol(symbol)
	w.endRow("row")
	asm.SUBQ(asm.Load(asm.Param("code"), asm.GP64()), out)
	asm.Store(out, asm.ReturnIndex(0))
	asm.Store(low, asm.ReturnIndex(1))
	asm.Store(w.width, asm.ReturnIndex(2))
	asm.RET()
	encodeUnlikely(w, symbol, guess, out, low)

	asm.Label("widen")
	word := asm.GP64()
	asm.MOVQ(low, word)
	asm.BSWAPQ(word)
	asm.MOVL(word.As32(), operand.Mem{Base: out})
	asm.ADDQ(imm(4), out)
	asm.SHLQ(imm(32), low)
	asm.SHLQ(imm(32), w.width)
	jump(asm.JMP, "wide")
}

func encodeUnlikely(w *walk, symbol, guess reg.GPVirtual, out, low reg.Register) {
	asm.Label("unlikely")
	skipped, both := asm.GP64(), asm.GP64()
	asm.MOVQ(w.width, skipped)
	w.nextPart()
	succeed(guess)
	asm.LEAQ(at(skipped, w.width, 1, 0), both)
	asm.CMPL(guess.As32(), symbol.As32())
	asm.CMOVQNE(both, skipped)
	asm.CMOVQNE(w.unlikely, w.width)
	asm.ADDQ(skipped, low)
	jump(asm.JCC, "known")
	asm.MOVQ(out, both)
	asm.Label("carry")
	asm.DECQ(both)
	asm.INCB(operand.Mem{Base: both})
	jump(asm.JZ, "carry")
	jump(asm.JMP, "known")
}

func decode() {
	asm.TEXT("decodeBMI2", asm.NOSPLIT, "func(m, masks, block *byte, code []byte, at uint64, symbols *[4096]byte)")
	w, read := newWalk(), asm.AllocLocal(8)
	point, symbols := asm.Load(asm.Param("at"), asm.GP64()), asm.Load(asm.Param("symbols"), asm.GP64())
	asm.MOVQ(operand.U32(0), read)
	asm.Label("row")
	w.beginSymbol()
	symbol := asm.GP64()
	asm.MOVL(w.odds.As32(), symbol.As32())
	asm.ANDL(imm(3), symbol.As32())
	asm.CMPQ(point, w.width)
	jump(asm.JAE, "unlikely")
	asm.Label("known")
	asm.MOVB(symbol.As8(), at(symbols, w.column, 1, 0))
	w.endSymbol(symbol)
	asm.ADDQ(imm(64), symbols)
	w.endRow("row")
	gatherSymbols(w)
	asm.VZEROUPPER()
	asm.RET()
	decodeUnlikely(w, symbol, point)
	refill(w, point, read)
}

// gatherSymbols turns the byte for each place into the bits of the two planes.
func gatherSymbols(w *walk) {
	symbols := asm.Load(asm.Param("symbols"), asm.GP64())
	asm.MOVQ(operand.U32(0), w.row)
	asm.Label("gather")
	asm.MOVQ(w.word("masks", quietAt), w.quiet)
	lost, notWon := bitOfEach(symbols, 1), bitOfEach(symbols, 0)
	asm.ORQ(lost, notWon)
	asm.ANDQ(w.quiet, lost)
	asm.ANDQ(w.quiet, notWon)
	asm.MOVQ(lost, w.word("block", lostAt))
	asm.MOVQ(notWon, w.word("block", notWonAt))
	asm.ADDQ(imm(64), symbols)
	w.endRow("gather")
}

// bitOfEach returns a word that has one bit from each of 64 bytes.
func bitOfEach(bytes reg.Register, bit int) reg.GPVirtual {
	halves := [2]reg.GPVirtual{asm.GP64(), asm.GP64()}
	for i, half := range halves {
		v := asm.YMM()
		asm.VMOVDQU(operand.Mem{Base: bytes, Disp: 32 * i}, v)
		asm.VPSLLW(imm(7-bit), v, v)
		asm.VPMOVMSKB(v, half.As32())
	}
	asm.SHLQ(imm(32), halves[1])
	asm.ORQ(halves[1], halves[0])
	return halves[0]
}

func decodeUnlikely(w *walk, symbol reg.GPVirtual, point reg.Register) {
	asm.Label("unlikely")
	asm.SUBQ(w.width, point)
	w.nextPart()
	succeed(symbol)
	last, rest := asm.GP64(), asm.GP64()
	asm.MOVQ(symbol, last)
	succeed(last)
	asm.MOVQ(point, rest)
	asm.SUBQ(w.width, rest)
	asm.CMOVQCC(rest, point)
	asm.CMOVQCC(w.unlikely, w.width)
	asm.CMOVQCC(last, symbol)
	jump(asm.JMP, "known")
}

// refill takes in four bytes, with zeros past the end of the code.
func refill(w *walk, point reg.Register, read operand.Mem) {
	asm.Label("widen")
	asm.SHLQ(imm(32), w.width)
	code, length := asm.Load(asm.Param("code").Base(), asm.GP64()), asm.Load(asm.Param("code").Len(), asm.GP64())
	next, octet := asm.GP64(), asm.GP64()
	asm.MOVQ(read, next)
	asm.Label("octet")
	asm.SHLQ(imm(8), point)
	asm.CMPQ(next, length)
	jump(asm.JAE, "past")
	asm.MOVBLZX(at(code, next, 1, 0), octet.As32())
	asm.ORQ(octet, point)
	asm.Label("past")
	asm.INCQ(next)
	asm.TESTB(imm(3), next.As8())
	jump(asm.JNZ, "octet")
	asm.MOVQ(next, read)
	jump(asm.JMP, "wide")
}

package main

import (
	"bytes"
	"fmt"
	"strings"
)

// instruction is a NEON instruction that Go's assembler does not know. Its
// form is in Arm's syntax, with the destination first.
type instruction struct {
	bits uint32 // the encoding, with every register number zero
	form string
}

var (
	smax     = instruction{0x4E606400, "smax v%d.8h, v%d.8h, v%d.8h"}
	smin     = instruction{0x4E606C00, "smin v%d.8h, v%d.8h, v%d.8h"}
	sqrdmulh = instruction{0x6E60B400, "sqrdmulh v%d.8h, v%d.8h, v%d.8h"}
	sadalp   = instruction{0x4E606800, "sadalp v%d.4s, v%d.8h"}

	// These come in twos, for the low and the high half of a vector.
	narrowToBytes = [2]instruction{{0x2E212800, "sqxtun v%d.8b, v%d.8h"}, {0x6E212800, "sqxtun2 v%d.16b, v%d.8h"}}
	narrowToWords = [2]instruction{{0x2E612800, "sqxtun v%d.4h, v%d.4s"}, {0x6E612800, "sqxtun2 v%d.8h, v%d.4s"}}
	multiplyBytes = [2]instruction{{0x0E20C000, "smull v%d.8h, v%d.8b, v%d.8b"}, {0x4E20C000, "smull2 v%d.8h, v%d.16b, v%d.16b"}}
	addBytesTimes = [2]instruction{{0x0E208000, "smlal v%d.8h, v%d.8b, v%d.8b"}, {0x4E208000, "smlal2 v%d.8h, v%d.16b, v%d.16b"}}
	addWordsTimes = [2]instruction{{0x0E608000, "smlal v%d.4s, v%d.4h, v%d.4h"}, {0x4E608000, "smlal2 v%d.4s, v%d.8h, v%d.8h"}}
)

func shiftRight(count uint32) instruction {
	return instruction{0x4F000400 | (64-count)<<16, fmt.Sprintf("sshr v%%d.4s, v%%d.4s, #%d", count)}
}

// listing is assembly source in the making.
type listing struct{ bytes.Buffer }

func (l *listing) line(format string, args ...any) { fmt.Fprintf(l, "\t"+format+"\n", args...) }
func (l *listing) label(name string)               { fmt.Fprintf(l, "\n%s:\n", name) }
func (l *listing) comment(text string)             { fmt.Fprintf(l, "\n\t// %s\n", text) }

// encode writes an instruction with its destination and one or two sources.
func (l *listing) encode(op instruction, registers ...int) {
	word, names := op.bits, []any{}
	for i, register := range registers {
		word |= uint32(register) << []int{0, 5, 16}[i]
		names = append(names, register)
	}
	l.line("WORD $0x%08x // %s", word, fmt.Sprintf(op.form, names...))
}

// list spells consecutive vector registers for a load or a store.
func list(first, count int, lanes string) string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprintf("V%d.%s", first+i, lanes)
	}
	return "[" + strings.Join(names, ", ") + "]"
}

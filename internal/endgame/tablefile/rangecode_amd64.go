//go:build !purego

package tablefile

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

var hasBMI2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

func (m *model) narrowDown(code []byte, masks *index.Masks, block *Outcomes) (_ []byte, low, width uint64) {
	if !hasBMI2 {
		return m.narrowDownPortable(code, masks, block)
	}
	code = slices.Grow(code, maxBlockBytes)
	length, low, width := encodeBMI2(bytesOf(m), bytesOf(masks), bytesOf(block), &code[:cap(code)][len(code)])
	return code[:len(code)+length], low, width
}

func (m *model) follow(code codeReader, at uint64, masks *index.Masks, block *Outcomes) {
	if !hasBMI2 {
		m.followPortable(code, at, masks, block)
		return
	}
	var symbols [BlockPlaces]byte
	decodeBMI2(bytesOf(m), bytesOf(masks), bytesOf(block), code, at, &symbols)
}

func bytesOf[T any](value *T) *byte { return (*byte)(unsafe.Pointer(value)) }

//go:noescape
func encodeBMI2(m, masks, block, code *byte) (length int, low, width uint64)

//go:noescape
func decodeBMI2(m, masks, block *byte, code []byte, at uint64, symbols *[BlockPlaces]byte)

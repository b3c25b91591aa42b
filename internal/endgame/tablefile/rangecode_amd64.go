//go:build !purego

package tablefile

import (
	"slices"
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

var hasBMI2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

func (m *model) narrowDown(code []byte, masks *index.Masks, patch *Outcomes) (_ []byte, low, width uint64) {
	if !hasBMI2 {
		return m.narrowDownPortable(code, masks, patch)
	}
	code = slices.Grow(code, maxBlockBytes)
	length, low, width := encodeBMI2(bytesOf(m), bytesOf(masks), bytesOf(patch), &code[:cap(code)][len(code)])
	return code[:len(code)+length], low, width
}

func (m *model) follow(code codeReader, at uint64, masks *index.Masks, patch *Outcomes) {
	if !hasBMI2 {
		m.followPortable(code, at, masks, patch)
		return
	}
	var symbols [BlockPlaces]byte
	decodeBMI2(bytesOf(m), bytesOf(masks), bytesOf(patch), code, at, &symbols)
}

func bytesOf[T any](value *T) *byte { return (*byte)(unsafe.Pointer(value)) }

//go:noescape
func encodeBMI2(m, masks, patch, code *byte) (length int, low, width uint64)

//go:noescape
func decodeBMI2(m, masks, patch *byte, code []byte, at uint64, symbols *[BlockPlaces]byte)

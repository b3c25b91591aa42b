//go:build !purego

package network

import "golang.org/x/sys/cpu"

// hasAVX512 includes AVX2, whose instructions that kernel also uses.
var hasAVX512 = cpu.X86.HasAVX2 && cpu.X86.HasAVX512F && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512VNNI

// Kernels names the code that evaluates on this CPU.
func Kernels() string {
	switch {
	case hasAVX512:
		return "avx512"
	case cpu.X86.HasAVX2:
		return "avx2"
	}
	return "portable"
}

func forward(a *accumulator, phase *Phase, packed *packedHead, features *Features, flip uint64) int32 {
	switch {
	case hasAVX512:
		return forwardAVX512(a, &phase.Rows, &phase.Head, features, flip)
	case cpu.X86.HasAVX2:
		return forwardAVX2(a, &phase.Rows, &phase.Head, features, flip)
	}
	return forwardPortable(a, &phase.Rows, packed, features, flip)
}

//go:noescape
func forwardAVX2(a *accumulator, rows *[Inputs][Width]int16, head *Head, features *Features, flip uint64) int32

//go:noescape
func forwardAVX512(a *accumulator, rows *[Inputs][Width]int16, head *Head, features *Features, flip uint64) int32

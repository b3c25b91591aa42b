//go:build !purego

package network

import "golang.org/x/sys/cpu"

// Kernels names the code that evaluates on this CPU.
func Kernels() string {
	if cpu.X86.HasAVX2 {
		return "avx2"
	}
	return "portable"
}

func forward(a *accumulator, phase *Phase, features *Features, flip uint64) int32 {
	if cpu.X86.HasAVX2 {
		return forwardAVX2(a, &phase.Rows, &phase.Head, features, flip)
	}
	return forwardPortable(a, phase, features, flip)
}

//go:noescape
func forwardAVX2(a *accumulator, rows *[Inputs][Width]int16, head *Head, features *Features, flip uint64) int32

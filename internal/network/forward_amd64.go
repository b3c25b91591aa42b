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

func forward(a *accumulator, phase *Phase, men, kings, flip uint64) int32 {
	if cpu.X86.HasAVX2 {
		return forwardAVX2(a, &phase.Rows, &phase.Head, men, kings, flip)
	}
	return forwardPortable(a, phase, men, kings, flip)
}

//go:noescape
func forwardAVX2(a *accumulator, rows *[Inputs][Width]int16, head *Head, men, kings, flip uint64) int32

//go:build !purego

package network

// Kernels names the code that evaluates on this CPU. Every arm64 CPU has NEON.
func Kernels() string { return "neon" }

func forward(a *accumulator, phase *Phase, _ *packedHead, features *Features, flip uint64) int32 {
	return forwardNEON(a, &phase.Rows, &phase.Head, features, flip)
}

//go:noescape
func forwardNEON(a *accumulator, rows *[Inputs][Width]int16, head *Head, features *Features, flip uint64) int32

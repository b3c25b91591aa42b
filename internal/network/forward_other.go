//go:build !amd64 || purego

package network

// Kernels names the code that evaluates on this CPU.
func Kernels() string { return "portable" }

func forward(a *accumulator, rows *[Inputs][Width]int16, head *Head, men, kings, flip uint64) int32 {
	return forwardPortable(a, rows, head, men, kings, flip)
}

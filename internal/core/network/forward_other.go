//go:build (!amd64 && !arm64) || purego

package network

// Kernels names the code that evaluates on this CPU.
func Kernels() string { return "portable" }

func forward(a *accumulator, phase *Phase, packed *packedHead, features *Features, flip uint64) int32 {
	return forwardPortable(a, &phase.Rows, packed, features, flip)
}

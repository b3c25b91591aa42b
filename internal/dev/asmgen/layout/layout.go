// Package layout repeats the sizes of package network, which lies in another
// module, for the generators of its kernels. Its tests fail if the two disagree.
package layout

// Sizes and scales.
const (
	Width        = 256
	Products     = Width / 2
	Hidden1      = 16
	Hidden2      = 32
	SumScale     = 255
	HiddenScale  = 127 * 64
	Weight2Shift = 10
	RowShift     = 9 // a row of Width int16s is 1<<RowShift bytes
)

// An accumulator ends with FeatureSets words of 64 bits, from the byte offset Features.
const (
	Features    = 2 * Width
	FeatureSets = 4
)

// Byte offsets within a Head.
const (
	Weights1 = 0
	Bias1    = Weights1 + Products*Hidden1
	Weights2 = Bias1 + 4*Hidden1
	Bias2    = Weights2 + 2*Hidden1*Hidden2
	Weights3 = Bias2 + 4*Hidden2
	Bias3    = Weights3 + 2*Hidden2
)

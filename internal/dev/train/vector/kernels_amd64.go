//go:build !purego

package vector

import "golang.org/x/sys/cpu"

func fastestKernels() kernelSet {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return portableKernels()
	}
	return kernelSet{
		sumRowsAVX2, addToRowsAVX2, pairAVX2, activateAVX2, unclipAVX2,
		multiplyAVX2, unpairAVX2, backPropagateAVX2,
	}
}

//go:noescape
func sumRowsAVX2(vector, matrix []float32, rows []int32)

//go:noescape
func addToRowsAVX2(vector, matrix []float32, rows []int32)

//go:noescape
func multiplyAVX2(dst, matrix, input []float32)

//go:noescape
func backPropagateAVX2(inputSlope, matrixSlope, matrix, input, outputSlope []float32)

//go:noescape
func pairAVX2(products, sums []float32)

//go:noescape
func unpairAVX2(products, sums, sumSlope []float32)

//go:noescape
func activateAVX2(values, biases []float32)

//go:noescape
func unclipAVX2(slopes, values []float32)

// Package vector is the trainer's floating-point arithmetic, with AVX2 kernels
// where the CPU has them. A matrix is its rows one after another.
//
// The kernels do not check lengths: each function states what it needs.
package vector

// SumRows sets dst to the sum of the listed rows of a matrix. Rows are as long
// as dst, a multiple of 64, and at least one is listed.
func SumRows(dst, matrix []float32, rows []int32) { kernels.sumRows(dst, matrix, rows) }

// AddToRows adds src to each listed row of a matrix, with the lengths of [SumRows].
func AddToRows(src, matrix []float32, rows []int32) { kernels.addToRows(src, matrix, rows) }

// Multiply sets dst to a matrix times input. Both lengths are multiples of 8.
func Multiply(dst, matrix, input []float32) { kernels.multiply(dst, matrix, input) }

// BackPropagate is the reverse of [Multiply]. Given the slope of the loss at
// the output, it sets the slope at the input and adds to the slope at each
// weight. The input's length is a multiple of 16.
func BackPropagate(inputSlope, matrixSlope, matrix, input, outputSlope []float32) {
	kernels.backPropagate(inputSlope, matrixSlope, matrix, input, outputSlope)
}

// Pair clips the sums and multiplies their first half by their second. The
// number of products is a multiple of 8.
func Pair(products, sums []float32) { kernels.pair(products, sums) }

// Unpair is the reverse of [Pair]: it sets the slope at each sum.
func Unpair(productSlope, sums, sumSlope []float32) { kernels.unpair(productSlope, sums, sumSlope) }

// Activate adds the biases to the values and clips them to the range 0 to 1.
// The length is a multiple of 8.
func Activate(values, biases []float32) { kernels.activate(values, biases) }

// Unclip is the reverse of [Activate]: it zeroes the slope of each value that was clipped.
func Unclip(slopes, values []float32) { kernels.unclip(slopes, values) }

type kernelSet struct {
	sumRows, addToRows     func(vector, matrix []float32, rows []int32)
	pair, activate, unclip func(a, b []float32)
	multiply, unpair       func(a, b, c []float32)
	backPropagate          func(inputSlope, matrixSlope, matrix, input, outputSlope []float32)
}

var kernels = fastestKernels()

func portableKernels() kernelSet {
	return kernelSet{
		sumRowsPortable, addToRowsPortable, pairPortable, activatePortable, unclipPortable,
		multiplyPortable, unpairPortable, backPropagatePortable,
	}
}

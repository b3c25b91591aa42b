package vector

// sumRowsPortable is [SumRows] in plain Go.
func sumRowsPortable(dst, matrix []float32, rows []int32) {
	clear(dst)
	for _, row := range rows {
		addScaled(dst, matrix[int(row)*len(dst):], 1)
	}
}

// addToRowsPortable is [AddToRows] in plain Go.
func addToRowsPortable(src, matrix []float32, rows []int32) {
	for _, row := range rows {
		addScaled(matrix[int(row)*len(src):][:len(src)], src, 1)
	}
}

// multiplyPortable is [Multiply] in plain Go.
func multiplyPortable(dst, matrix, input []float32) {
	for i := range dst {
		var sum float32
		for j, weight := range matrix[i*len(input):][:len(input)] {
			sum += weight * input[j]
		}
		dst[i] = sum
	}
}

// backPropagatePortable is [BackPropagate] in plain Go.
func backPropagatePortable(inputSlope, matrixSlope, matrix, input, outputSlope []float32) {
	clear(inputSlope)
	for i, slope := range outputSlope {
		addScaled(inputSlope, matrix[i*len(input):], slope)
		addScaled(matrixSlope[i*len(input):][:len(input)], input, slope)
	}
}

// pairPortable is [Pair] in plain Go.
func pairPortable(products, sums []float32) {
	for i := range products {
		products[i] = Clip(sums[i]) * Clip(sums[i+len(products)])
	}
}

// unpairPortable is [Unpair] in plain Go.
func unpairPortable(productSlope, sums, sumSlope []float32) {
	for i, slope := range productSlope {
		j := i + len(productSlope)
		sumSlope[i] = ClipSlope(sums[i]) * Clip(sums[j]) * slope
		sumSlope[j] = ClipSlope(sums[j]) * Clip(sums[i]) * slope
	}
}

// Clip limits x to the range 0 to 1.
func Clip(x float32) float32 { return min(max(x, 0), 1) }

// ClipSlope is the derivative of [Clip].
func ClipSlope(x float32) float32 {
	if Clip(x) == x {
		return 1
	}
	return 0
}

func addScaled(dst, src []float32, scale float32) {
	for i := range dst {
		dst[i] += scale * src[i]
	}
}

package vector

func sumRowsPortable(dst, matrix []float32, rows []int32) {
	clear(dst)
	for _, row := range rows {
		addScaled(dst, matrix[int(row)*len(dst):], 1)
	}
}

func addToRowsPortable(src, matrix []float32, rows []int32) {
	for _, row := range rows {
		addScaled(matrix[int(row)*len(src):][:len(src)], src, 1)
	}
}

func multiplyPortable(dst, matrix, input []float32) {
	for i := range dst {
		var sum float32
		for j, weight := range matrix[i*len(input):][:len(input)] {
			sum += weight * input[j]
		}
		dst[i] = sum
	}
}

func backPropagatePortable(inputSlope, matrixSlope, matrix, input, outputSlope []float32) {
	clear(inputSlope)
	for i, slope := range outputSlope {
		addScaled(inputSlope, matrix[i*len(input):], slope)
		addScaled(matrixSlope[i*len(input):][:len(input)], input, slope)
	}
}

func pairPortable(products, sums []float32) {
	for i := range products {
		products[i] = clip(sums[i]) * clip(sums[i+len(products)])
	}
}

func unpairPortable(productSlope, sums, sumSlope []float32) {
	for i, slope := range productSlope {
		j := i + len(productSlope)
		sumSlope[i] = clipSlope(sums[i]) * clip(sums[j]) * slope
		sumSlope[j] = clipSlope(sums[j]) * clip(sums[i]) * slope
	}
}

func activatePortable(values, biases []float32) {
	for i, bias := range biases {
		values[i] = clip(values[i] + bias)
	}
}

func unclipPortable(slopes, values []float32) {
	for i, value := range values {
		if value <= 0 || value >= 1 {
			slopes[i] = 0
		}
	}
}

func clip(x float32) float32 { return min(max(x, 0), 1) }

func clipSlope(x float32) float32 {
	if clip(x) == x {
		return 1
	}
	return 0
}

func addScaled(dst, src []float32, scale float32) {
	for i := range dst {
		dst[i] += scale * src[i]
	}
}

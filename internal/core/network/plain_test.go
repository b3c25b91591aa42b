package network

import "math/bits"

// forwardPlain brings the sums up to date with the given features and
// returns the head's output, scaled by HiddenScale*Weight3Scale. Feature
// indexes are XORed with flip. It defines what every kernel must compute.
func forwardPlain(a *accumulator, phase *Phase, features *Features, flip uint64) int32 {
	for i, set := range features {
		a.apply(phase.Rows[64*i:], a.features[i], set, flip)
	}
	a.features = *features

	head := &phase.Head
	hidden1 := head.Bias1
	for i := range Products {
		product := (clip(int32(a.sums[i]), SumScale)*clip(int32(a.sums[i+Products]), SumScale) + 256) >> 9
		if product == 0 {
			continue
		}
		weights := &head.Weights1[i/4]
		for j := range hidden1 {
			hidden1[j] += product * int32(weights[j][i%4])
		}
	}

	hidden2 := head.Bias2
	for i, sum := range hidden1 {
		activation, weights := clip(sum, HiddenScale), &head.Weights2[i/2]
		for j := range hidden2 {
			hidden2[j] += activation * int32(weights[j][i%2])
		}
	}

	output := head.Bias3
	for i, sum := range hidden2 {
		output += clip(sum>>Weight2Shift, HiddenScale) * int32(head.Weights3[i])
	}
	return output
}

// apply changes the sums from one set of features to another.
func (a *accumulator) apply(rows [][Width]int16, before, after, flip uint64) {
	for added := after &^ before; added != 0; added &= added - 1 {
		for i, weight := range &rows[uint64(bits.TrailingZeros64(added))^flip] {
			a.sums[i] += weight
		}
	}
	for removed := before &^ after; removed != 0; removed &= removed - 1 {
		for i, weight := range &rows[uint64(bits.TrailingZeros64(removed))^flip] {
			a.sums[i] -= weight
		}
	}
}

package vector

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestKernelsAgreeWithPortableOnes(t *testing.T) {
	rows := []int32{3, 0, 7, 3}
	// Each call gets five vectors of the listed lengths, and may change any of them.
	for name, test := range map[string]struct {
		lengths [5]int
		call    func(k kernelSet, v [5][]float32)
	}{
		"sumRows":   {[5]int{128, 8 * 128}, func(k kernelSet, v [5][]float32) { k.sumRows(v[0], v[1], rows) }},
		"addToRows": {[5]int{128, 8 * 128}, func(k kernelSet, v [5][]float32) { k.addToRows(v[0], v[1], rows) }},
		"multiply":  {[5]int{16, 16 * 24, 24}, func(k kernelSet, v [5][]float32) { k.multiply(v[0], v[1], v[2]) }},
		"pair":      {[5]int{24, 48}, func(k kernelSet, v [5][]float32) { k.pair(v[0], v[1]) }},
		"unpair":    {[5]int{24, 48, 48}, func(k kernelSet, v [5][]float32) { k.unpair(v[0], v[1], v[2]) }},
		"activate":  {[5]int{32, 32}, func(k kernelSet, v [5][]float32) { k.activate(v[0], v[1]) }},
		"unclip":    {[5]int{32, 32}, func(k kernelSet, v [5][]float32) { k.unclip(v[0], v[1]) }},
		"backPropagate": {[5]int{32, 5 * 32, 5 * 32, 32, 5}, func(k kernelSet, v [5][]float32) {
			k.backPropagate(v[0], v[1], v[2], v[3], v[4])
		}},
	} {
		before, got, want := randomVectors(test.lengths), randomVectors(test.lengths), randomVectors(test.lengths)
		test.call(kernels, got)
		test.call(portableKernels(), want)
		changed := false
		for i := range want {
			for j, value := range want[i] {
				changed = changed || value != before[i][j]
				if !(math.Abs(float64(got[i][j]-value)) < 1e-4) {
					t.Fatalf("%s: vector %d has %v at %d, want %v", name, i, got[i][j], j, value)
				}
			}
		}
		if !changed {
			t.Errorf("%s changed nothing", name)
		}
	}
}

func randomVectors(lengths [5]int) (vectors [5][]float32) {
	random := rand.New(rand.NewPCG(1, 1))
	for i, length := range lengths {
		for range length {
			vectors[i] = append(vectors[i], 2*random.Float32()-0.5)
		}
	}
	return vectors
}

package network

// packedHead is a [Head] laid out for the portable kernel. A block holds one
// input's weights for sixteen outputs, so the second layer is in two halves.
type packedHead struct {
	weights1 [Products]block
	bias1    block
	weights2 [2][Hidden1]block
	bias2    [2]block
	weights3 [2][Hidden2 / 2]int32
	bias3    int32
}

func pack(head *Head) *packedHead {
	p := &packedHead{bias3: head.Bias3}
	for j := range Hidden1 {
		p.bias1.put(j, head.Bias1[j])
		for i := range Products {
			p.weights1[i].put(j, int32(head.Weights1[i/4][j][i%4]))
		}
	}
	for j := range Hidden2 {
		half, output := j/16, j%16
		p.bias2[half].put(output, head.Bias2[j])
		for i := range Hidden1 {
			p.weights2[half][i].put(output, int32(head.Weights2[i/2][j][i%2]))
		}
		p.weights3[half][output] = int32(head.Weights3[j])
	}
	return p
}

// put makes each word low + high<<32, a form that survives adding and multiplying.
func (b *block) put(output int, value int32) {
	b[output/2] += uint64(value) << (32 * (output % 2))
}

// split returns the two numbers in a word.
func split(word uint64) (low, high int32) {
	return int32(word), int32((word + 1<<31) >> 32)
}

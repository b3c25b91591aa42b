package network

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// The portable kernel does in 64-bit words what the others do in vectors (SIMD
// within a register): four sums to a word, or two of a dense layer's. It keeps
// eight words in variables at a time, as in WebAssembly a turn of a Go loop
// costs more than the arithmetic in it. plain_test.go says the same simply.

// block is the words that one turn of a loop works on.
type block [8]uint64

// row is Width sums, or their weights, four to a word.
type row [Width / 32]block

// signs has the sign bit of each sum in a word. XOR with it adds 0x8000 to all
// four, after which none is negative, and none borrows from its neighbour.
const signs = 0x8000_8000_8000_8000

func rowOf(numbers *[Width]int16) *row { return (*row)(unsafe.Pointer(numbers)) }

// forwardPortable brings the sums up to date with the given features and
// returns the head's output, scaled by HiddenScale*Weight3Scale. Feature
// indexes are XORed with flip.
func forwardPortable(a *accumulator, rows *[Inputs][Width]int16, head *packedHead, features *Features, flip uint64) int32 {
	var added, removed featureList
	for i, after := range features {
		added.add(64*i, after&^a.features[i], flip)
		removed.add(64*i, a.features[i]&^after, flip)
	}
	a.features = *features
	a.update(rows, &added, &removed)

	var inputs sparse
	inputs.setProducts(&a.sums)
	var hidden1 [Hidden1]int32
	inputs.multiply(head.weights1[:], &head.bias1, &hidden1)

	inputs.setActivations(&hidden1)
	output := head.bias3
	for half := range head.weights2 {
		var hidden2 [Hidden2 / 2]int32
		inputs.multiply(head.weights2[half][:], &head.bias2[half], &hidden2)
		for i, sum := range &hidden2 {
			output += clip(sum>>Weight2Shift, HiddenScale) * head.weights3[half][i]
		}
	}
	return output
}

func clip(value, limit int32) int32 { return min(max(value, 0), limit) }

type featureList struct {
	count   uint8
	indexes [Inputs]uint8
}

func (l *featureList) add(first int, set, flip uint64) {
	for ; set != 0; set &= set - 1 {
		l.indexes[l.count] = uint8(first + (bits.TrailingZeros64(set) ^ int(flip)))
		l.count++
	}
}

// update adds some rows to the sums, and subtracts others.
func (a *accumulator) update(rows *[Inputs][Width]int16, added, removed *featureList) {
	// Each row brings 0x8000 too much to every sum.
	excess := (uint64(added.count) - uint64(removed.count)) * signs
	for b := range len(row{}) {
		sums := &rowOf(&a.sums)[b]
		s0, s1, s2, s3 := sums[0]^signs, sums[1]^signs, sums[2]^signs, sums[3]^signs
		s4, s5, s6, s7 := sums[4]^signs, sums[5]^signs, sums[6]^signs, sums[7]^signs
		for _, i := range added.indexes[:added.count] {
			w := &rowOf(&rows[i])[b]
			s0, s1, s2, s3 = s0+(w[0]^signs), s1+(w[1]^signs), s2+(w[2]^signs), s3+(w[3]^signs)
			s4, s5, s6, s7 = s4+(w[4]^signs), s5+(w[5]^signs), s6+(w[6]^signs), s7+(w[7]^signs)
		}
		for _, i := range removed.indexes[:removed.count] {
			w := &rowOf(&rows[i])[b]
			s0, s1, s2, s3 = s0-(w[0]^signs), s1-(w[1]^signs), s2-(w[2]^signs), s3-(w[3]^signs)
			s4, s5, s6, s7 = s4-(w[4]^signs), s5-(w[5]^signs), s6-(w[6]^signs), s7-(w[7]^signs)
		}
		sums[0], sums[1], sums[2], sums[3] = (s0-excess)^signs, (s1-excess)^signs, (s2-excess)^signs, (s3-excess)^signs
		sums[4], sums[5], sums[6], sums[7] = (s4-excess)^signs, (s5-excess)^signs, (s6-excess)^signs, (s7-excess)^signs
	}
}

// sparse is a dense layer's inputs, without most of those that are zero.
type sparse struct {
	count  int
	inputs [Products]struct{ index, value uint16 }
}

// setProducts multiplies only the pairs in which neither sum is negative: about a third.
func (s *sparse) setProducts(sums *[Width]int16) {
	const pairsPerMask = 64
	words, count := (*[Width / 4]uint64)(unsafe.Pointer(sums)), 0
	for first := 0; first < Products; first += pairsPerMask {
		// Bit 16*lane+word stands for a pair.
		var negative uint64
		for word := range pairsPerMask / 4 {
			at := first/4 + word
			negative = negative>>1 | (words[at]|words[at+Products/4])&signs
		}
		for left := ^negative; left != 0; left &= left - 1 {
			bit := uint(bits.TrailingZeros64(left))
			lane := bit / 16
			if cpu.IsBigEndian {
				lane = 3 - lane
			}
			i := (uint(first) + 4*(bit%16) + lane) % Products
			product := (min(int(sums[i]), SumScale)*min(int(sums[i+Products]), SumScale) + 256) >> 9
			input := &s.inputs[count&(Products-1)]
			input.index, input.value = uint16(i), uint16(product)
			count++
		}
	}
	s.count = count
}

func (s *sparse) setActivations(sums *[Hidden1]int32) {
	s.count = 0
	for i, sum := range sums {
		if sum > 0 {
			input := &s.inputs[s.count]
			input.index, input.value = uint16(i), uint16(min(sum, HiddenScale))
			s.count++
		}
	}
}

// multiply finds sixteen of a dense layer's outputs.
func (s *sparse) multiply(weights []block, bias *block, outputs *[16]int32) {
	s0, s1, s2, s3, s4, s5, s6, s7 := bias[0], bias[1], bias[2], bias[3], bias[4], bias[5], bias[6], bias[7]
	for _, input := range s.inputs[:s.count] {
		x, w := uint64(input.value), &weights[input.index]
		s0, s1, s2, s3 = s0+x*w[0], s1+x*w[1], s2+x*w[2], s3+x*w[3]
		s4, s5, s6, s7 = s4+x*w[4], s5+x*w[5], s6+x*w[6], s7+x*w[7]
	}
	for i, word := range &(block{s0, s1, s2, s3, s4, s5, s6, s7}) {
		outputs[2*i], outputs[2*i+1] = split(word)
	}
}

package plane

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTranspose(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var block, want Block
	for row := range block {
		block[row] = random.Uint64()
		for column := range want {
			want[column] |= block[row] >> column & 1 << row
		}
	}
	portable := block
	portable.transposePortable()
	if block.Transpose(); block != want || portable != want {
		t.Errorf("right: %v, and the portable twin: %v", block == want, portable == want)
	}
}

func sparseLines(random *rand.Rand, lines []Line) {
	for i := range lines {
		for word := range lines[i] {
			if random.IntN(3) == 0 {
				lines[i][word] = random.Uint64() & random.Uint64()
			}
		}
	}
}

func TestSweepAgreesWithItsPortableTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for round := range 24 {
		s := Sweep{Source: make([]Line, 100), Degree: 4 + round%4*4, Flip: math.MaxUint64 * uint64(round/4%2)}
		links := make([]uint32, Side*s.Degree)
		for i := range links {
			links[i] = random.Uint32N(100)
		}
		var open, found, foundPortable Strip
		sparseLines(random, s.Source)
		sparseLines(random, open[:])
		chosen, openPortable := random.Uint64(), open
		changed, want := s.Run(&found, &open, links, chosen), s.runPortable(&foundPortable, &openPortable, links, chosen)
		if changed != want || want == 0 || open != openPortable || found != foundPortable {
			t.Errorf("round %d: the rows %#x changed, want %#x with the same bits", round, changed, want)
		}
		s.Fill(&found, links)
		if s.fillPortable(&foundPortable, links); found != foundPortable {
			t.Errorf("round %d: the strips are filled differently", round)
		}
	}
}

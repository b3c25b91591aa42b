package network

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"unsafe"

	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

// wildNetwork has weights over the whole range that the trainer allows, so that every clip is exercised.
func wildNetwork(seed uint64) *Network {
	random := rand.New(rand.NewPCG(seed, 0))
	within := func(limit int) int { return random.IntN(2*limit+1) - limit }
	n := new(Network)
	for h := range n {
		phase := &n[h]
		for j := range Width {
			spread := 1 + random.IntN(2*SumScale)>>random.IntN(6)
			phase.Bias[j] = int16(within(SumScale))
			for i := range Inputs {
				phase.Rows[i][j] = int16(within(spread))
			}
		}
		head := &phase.Head
		for i := range Products * Hidden1 {
			head.Weights1[i/4/Hidden1][i/4%Hidden1][i%4] = int8(within(127 >> h))
		}
		for i := range Hidden1 * Hidden2 {
			head.Weights2[i/2/Hidden2][i/2%Hidden2][i%2] = int16(within(8 * Weight2Scale >> h))
		}
		for i := range Hidden2 {
			head.Bias1[i%Hidden1], head.Bias2[i] = int32(within(HiddenScale)), int32(within(HiddenScale*Weight2Scale))
			head.Weights3[i] = int16(within(8 * Weight3Scale))
		}
		head.Bias3 = int32(within(HiddenScale * Weight3Scale))
	}
	return n
}

// The plain side starts afresh each time, so this also checks the updates by difference.
func TestKernelsAgree(t *testing.T) {
	t.Log("kernels:", Kernels())
	for _, n := range []*Network{Embedded(), wildNetwork(1), wildNetwork(2)} {
		runner, portable := NewRunner(n), NewRunner(n)
		for i := range n {
			portable.packed[i] = pack(&n[i].Head)
		}
		outputs := map[int32]bool{}
		for _, p := range testgames.RandomPositions(1, 3000) {
			var features Features
			features.Read(p)
			phase, flip := PhaseOf(p.Count()), 31*uint64(p.Turn())
			got := forward(&runner.last[phase][p.Turn()], &n[phase], runner.packed[phase], &features, flip)
			inGo := forwardPortable(&portable.last[phase][p.Turn()], &n[phase].Rows, portable.packed[phase], &features, flip)
			if want := forwardPlain(&accumulator{sums: n[phase].Bias}, &n[phase], &features, flip); got != want || inGo != want {
				t.Fatalf("%v: output %d, and %d in portable Go; want %d", p, got, inGo, want)
			}
			outputs[got] = true
		}
		if len(outputs) < 1000 {
			t.Errorf("only %d different outputs: the comparison shows little", len(outputs))
		}
	}
}

func TestFileRoundTrips(t *testing.T) {
	written, err := Embedded().MarshalBinary()
	if err != nil || !bytes.Equal(written, embeddedFile) {
		t.Errorf("the embedded network is not written back as it was read: %v", err)
	}
}

func TestPartsFillWholeCacheLines(t *testing.T) {
	if unsafe.Sizeof(Head{})%64 != 0 || unsafe.Sizeof(accumulator{})%64 != 0 {
		t.Errorf("a head is %d bytes and an accumulator %d", unsafe.Sizeof(Head{}), unsafe.Sizeof(accumulator{}))
	}
}

func BenchmarkScore(b *testing.B) {
	runner, positions := NewRunner(Embedded()), testgames.RandomPositions(1, 1<<12)
	for i := 0; b.Loop(); i++ {
		runner.Score(positions[i%len(positions)])
	}
}

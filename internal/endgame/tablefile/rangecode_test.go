package tablefile

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// noisyPatch returns a patch in which about one place in 2^rarity is not won.
func noisyPatch(random *rand.Rand, rarity int) (masks index.Masks, patch Outcomes) {
	for row := range masks.Quiet {
		masks.Quiet[row], masks.Threatened[row] = random.Uint64()>>random.IntN(70)|-uint64(rarity&1), random.Uint64()
		patch.NotWon[row] = masks.Quiet[row]
		for range rarity {
			patch.NotWon[row] &= random.Uint64()
		}
		patch.Lost[row] = patch.NotWon[row] & random.Uint64()
	}
	return masks, patch
}

func TestPatchesReadBackUnderAnyModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		masks, patch := noisyPatch(random, round%12)
		m := usualModel
		for context := range m.odds {
			// From odds that suit the patch to ones under which every symbol is the least likely.
			m.odds[context] = odds{uint8(random.IntN(1 + round%256)), uint8(random.IntN(64)<<2 | round%3)}
		}
		fast, low, width := m.narrowDown(nil, &masks, &patch)
		if portable, portableLow, portableWidth := m.narrowDownPortable(nil, &masks, &patch); !bytes.Equal(fast, portable) || low != portableLow || width != portableWidth {
			t.Fatalf("round %d: the encoder differs from its portable twin", round)
		}
		code := codeReader(m.encode([]byte{0xFF}, &masks, &patch)[1:])
		var got, portable Outcomes
		m.decode(code, &masks, &got)
		if len(code) > maxBlockBytes {
			t.Fatalf("round %d: %d bytes", round, len(code))
		}
		at := code.next()<<32 | code.next()
		if m.followPortable(code, at, &masks, &portable); got != patch || portable != patch {
			t.Fatalf("round %d: read back right: %v, and by the portable twin: %v", round, got == patch, portable == patch)
		}
	}
}

func BenchmarkDecodePatch(b *testing.B) {
	masks, patch := noisyPatch(rand.New(rand.NewPCG(1, 2)), 4)
	code := usualModel.encode(nil, &masks, &patch)
	for b.Loop() {
		usualModel.decode(code, &masks, &patch)
	}
}

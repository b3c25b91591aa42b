package tablefile

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// noisyBlock returns a block in which about one place in 2^rarity is not won.
func noisyBlock(random *rand.Rand, rarity int) (masks index.Masks, block Outcomes) {
	for row := range masks.Quiet {
		masks.Quiet[row], masks.Threatened[row] = random.Uint64()>>random.IntN(70)|-uint64(rarity&1), random.Uint64()
		block.NotWon[row] = masks.Quiet[row]
		for range rarity {
			block.NotWon[row] &= random.Uint64()
		}
		block.Lost[row] = block.NotWon[row] & random.Uint64()
	}
	return masks, block
}

func TestBlocksReadBackUnderAnyModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		masks, block := noisyBlock(random, round%12)
		m := usualModel
		for context := range m.odds {
			// From odds that suit the block to ones under which every symbol is the least likely.
			m.odds[context] = odds{uint8(random.IntN(1 + round%256)), uint8(random.IntN(64)<<2 | round%3)}
		}
		fast, low, width := m.narrowDown(nil, &masks, &block)
		if portable, portableLow, portableWidth := m.narrowDownPortable(nil, &masks, &block); !bytes.Equal(fast, portable) || low != portableLow || width != portableWidth {
			t.Fatalf("round %d: the encoder differs from its portable twin", round)
		}
		code := codeReader(m.encode([]byte{0xFF}, &masks, &block)[1:])
		var got, portable Outcomes
		m.decode(code, &masks, &got)
		if len(code) > maxBlockBytes {
			t.Fatalf("round %d: %d bytes", round, len(code))
		}
		at := code.next()<<32 | code.next()
		if m.followPortable(code, at, &masks, &portable); got != block || portable != block {
			t.Fatalf("round %d: read back right: %v, and by the portable twin: %v", round, got == block, portable == block)
		}
	}
}

func BenchmarkDecodeBlock(b *testing.B) {
	masks, block := noisyBlock(rand.New(rand.NewPCG(1, 2)), 4)
	code := usualModel.encode(nil, &masks, &block)
	for b.Loop() {
		usualModel.decode(code, &masks, &block)
	}
}

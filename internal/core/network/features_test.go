package network

import (
	"math/bits"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

func featuresOf(p board.Position) (f Features) {
	f.Read(p)
	return f
}

// firstVictims returns the pieces that the mover's captures jump first.
func firstVictims(p board.Position) (victims uint32) {
	for _, m := range p.Moves() {
		for _, route := range m.Routes() {
			if from, to := int(route[0]-1), int(route[1]-1); m.IsCapture() {
				victims |= 1 << ((from + to + 1 - from/4%2) / 2)
			}
		}
	}
	return victims
}

func TestFeaturesAgreeWithTheRules(t *testing.T) {
	unsafe := 0
	for _, p := range testgames.RandomPositions(3, 3000) {
		if p.HasCapture() {
			continue
		}
		var reached, safe uint32
		for _, m := range p.Moves() {
			to := uint32(1) << (m.To() - 1)
			if reached |= to; firstVictims(p.Play(m))&to == 0 {
				safe |= to
			}
		}
		unsafe += bits.OnesCount32(reached &^ safe)
		f := featuresOf(p)
		if uint32(f[safeSteps]) != safe || uint32(f[hints]) != firstVictims(p.Pass()) {
			t.Fatalf("%v has the features %x, want safe steps %x and threats to %x", p, f, safe, firstVictims(p.Pass()))
		}
		if got := uint32(featuresOf(p.Pass())[safeSteps] >> 32); got != safe {
			t.Fatalf("%v has the safe steps %x as the opponent sees them, want %x", p, got, safe)
		}
	}
	if unsafe < 1000 {
		t.Errorf("only %d unsafe steps were met", unsafe)
	}
}

func TestOppositionPassesWithEachStep(t *testing.T) {
	opposition := func(fen string) uint64 { return featuresOf(testgames.Position(t, fen))[hints] >> 32 }
	if has := opposition("B:W31:B2"); has == opposition("B:W31:B6") || has != opposition("B:W26:B6") {
		t.Error("one step must change the opposition, and two must restore it")
	}
}

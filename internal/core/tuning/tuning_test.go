package tuning

import (
	"math/rand/v2"
	"testing"
)

func TestTunedConstantsAreWithinTheirLimits(t *testing.T) {
	for _, c := range []Constants{Tuned(), Wide().Attacker, Wide().Defender, Deep().Attacker, Deep().Defender} {
		if got := NewEstimate(c).Constants(); got != c {
			t.Errorf("got %+v, want %+v", got, c)
		}
	}
}

// Only two constants matter in this made-up game, and one is best below its limit.
func TestEstimateFindsTheBestConstants(t *testing.T) {
	fault := func(c Constants) int { return max(c.ThreatMargin-150, 150-c.ThreatMargin) + 4*c.AspirationWindow }
	estimate, random := NewEstimate(Tuned()), rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		probe := estimate.Probe(random)
		if min(probe.Plus.AspirationWindow, probe.Minus.AspirationWindow) < 2 {
			t.Fatalf("a probe went below the limit: %+v", probe)
		}
		estimate.Move(probe, float64(fault(probe.Minus)-fault(probe.Plus))/2000)
	}
	if got := estimate.Constants(); got.ThreatMargin < 145 || got.ThreatMargin > 155 || got.AspirationWindow != 2 {
		t.Errorf("ThreatMargin is %d and AspirationWindow %d, want about 150 and 2", got.ThreatMargin, got.AspirationWindow)
	}
}

package train

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

func TestTuningRepeatsWithAnyThreads(t *testing.T) {
	var results []tuning.Constants
	for _, threads := range []int{1, 3} {
		played := 0
		tune := Tune{Seed: 1, Pairs: pairsPerRound + 3, Nodes: 60, Rate: 0.5, Tables: smallRun(t).Tables, Threads: threads}
		constants, err := tune.Play(t.Context(), func(pairs int) { played += pairs })
		if err != nil || played != tune.Pairs {
			t.Fatalf("played %d pairs of %d: %v", played, tune.Pairs, err)
		}
		results = append(results, constants)
	}
	if results[0] != results[1] || results[0] == tuning.Tuned() {
		t.Errorf("from %v, one thread reached %v and three %v", tuning.Tuned(), results[0], results[1])
	}
}

func TestInterruptedTuningReturnsItsEstimate(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	tune := Tune{Seed: 1, Pairs: 1 << 20, Nodes: 60, Rate: 0.5, Tables: smallRun(t).Tables}
	constants, err := tune.Play(ctx, func(int) { cancel() })
	if !errors.Is(err, context.Canceled) || constants == tuning.Tuned() || constants == (tuning.Constants{}) {
		t.Errorf("got %v and error %v", constants, err)
	}
}

func TestDuelCreditsTheBetterConstants(t *testing.T) {
	d := newDuel(300, smallRun(t).Tables)
	// These prune nothing, and try the worst moves first.
	clumsy := tuning.Constants{AspirationWindow: 2, ProbCutLead: 9000, UnknownNodeDepth: 4, OfferPenalty: -30000, HistoryBonus: -500, HistoryPenalty: -500}
	lead := 0
	for i := range uint64(100) {
		lead += d.playPair(t.Context(), [2]tuning.Constants{tuning.Tuned(), clumsy}, rand.New(rand.NewPCG(1, i)))
	}
	if lead <= 0 {
		t.Errorf("the tuned constants lead by %d games", lead)
	}
}

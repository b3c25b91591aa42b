package search

import (
	"testing"

	"github.com/kelso-checkers/kelso/internal/dev/testgames"
	"github.com/kelso-checkers/kelso/tt"
)

func TestCachedScoresAreTheEvaluators(t *testing.T) {
	w, positions := newWorker(tt.New(0)), testgames.RandomPositions(5, 5000)
	for _, p := range append(positions, positions...) {
		if got, want := w.staticScore(&frame{step: step{position: p, key: p.Hash()}}), Score(w.evaluator.Evaluate(p)); got != want {
			t.Fatalf("%v scores %d, want %d", p, got, want)
		}
	}
}

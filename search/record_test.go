package search

import (
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/tt"
)

func TestPathDependentScoresAreNotReused(t *testing.T) {
	for _, test := range []struct {
		name               string
		score              Score
		storedAt, probedAt int // quiet plies
		byRule, nextSearch bool
		usable             bool
	}{
		{name: "an estimate in the next search", score: 30, storedAt: 2, probedAt: 4, nextSearch: true, usable: true},
		{name: "a draw by rule in the same search", storedAt: 6, probedAt: 6, byRule: true, usable: true},
		{name: "a draw by rule in the next search", storedAt: 6, probedAt: 6, byRule: true, nextSearch: true},
		{name: "a faded score at a fresh count", score: 30, storedAt: 50, probedAt: 10},
		{name: "a score from near the limit, a little earlier", storedAt: 74, probedAt: 72},
		{name: "a win that still fits", score: -lostAt(12), probedAt: 70, byRule: true, nextSearch: true, usable: true},
		{name: "a win that no longer fits", score: -lostAt(12), probedAt: 72},
	} {
		const ply = 2
		w := newWorker(tt.New(1 << 10))
		f := &w.stack[ply]
		f.key, f.quiet, f.eval = board.Start().Hash(), test.storedAt, -17
		if test.byRule {
			w.ruleDraws++
		}
		w.remember(&node{ply: ply, depth: 6}, test.score, exact, 3)
		if test.nextSearch {
			w.table.Age()
		}
		f.quiet, f.eval = test.probedAt, noEval
		r := w.recall(f)
		if r.settles(ply, 6, 0) != test.usable || r.score(ply) != test.score || r.move() != 3 || f.eval != -17 {
			t.Errorf("%s: usable %v, score %v, move %d, static score %v", test.name, r.settles(ply, 6, 0), r.score(ply), r.move(), f.eval)
		}
	}
}

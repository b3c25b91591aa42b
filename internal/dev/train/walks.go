package train

import (
	"math/rand/v2"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/eval"
)

const (
	walksPerStart = 6
	walkPlies     = 24
	// A walk ends after so many positions in a row that have nothing to teach.
	dullPlies = 4
	// One move in strayOdds is played at random, and so may change the result.
	strayOdds = 6
	// whim is the most that chance adds to a move's score, so that walks differ.
	whim = 24
	// The network is wrong if it misses the result by this share of the point.
	wrongShare = 0.15
	// Most offers of a piece are plain losses, so only one in offerOdds is a sample.
	offerOdds = 4
)

// walker collects endings with their exact values. It wanders through the
// tables along the moves that the network likes, as a search would, and stays
// where one step decides the result or the network is wrong.
type walker struct {
	prober    *endgame.Prober
	evaluator *eval.Evaluator
	random    *rand.Rand
	seen      map[board.Position]bool
	samples   []sample
}

// appendWalks appends the positions on and beside a few walks. The first
// begins at start, and each other one where an earlier one had something to teach.
func (w *walker) appendWalks(samples []sample, start board.Position) []sample {
	w.samples, w.seen = samples, map[board.Position]bool{}
	starts := []board.Position{start}
	for range walksPerStart {
		p := starts[w.random.IntN(len(starts))]
		for ply, dull := 0, 0; ply < walkPlies && dull < dullPlies && p.HasMove(); ply++ {
			next, instructive := w.step(p)
			if dull++; instructive {
				starts, dull = append(starts, p), 0
			}
			p = next
		}
	}
	return w.samples
}

// step takes a sample after each of a position's moves, and plays one of them.
func (w *walker) step(p board.Position) (next board.Position, instructive bool) {
	moves := p.Moves()
	best, bestScore, results := board.Unknown, 0, 0
	for _, m := range moves {
		child := p.Play(m)
		value := w.prober.Probe(child).Opposite()
		score := w.random.IntN(whim)
		if !child.HasCapture() {
			static := -w.evaluator.Evaluate(child)
			miss := expectation(float32(static)) - points(value)
			score, results = score+static, results|1<<value
			instructive = instructive || value != board.Unknown && max(miss, -miss) > wrongShare
			w.take(child)
		} else if w.random.IntN(offerOdds) == 0 {
			w.take(child)
		}
		if value > best || value == best && score > bestScore || next == (board.Position{}) {
			next, best, bestScore = child, value, score
		}
	}
	if w.random.IntN(strayOdds) == 0 {
		next = p.Play(moves[w.random.IntN(len(moves))])
	}
	return next, instructive || results&(results-1) != 0
}

// take adds a sample, once any captures have been played out.
func (w *walker) take(p board.Position) {
	for p.HasCapture() {
		captures := p.Moves()
		p = p.Play(captures[w.random.IntN(len(captures))])
	}
	if value := w.prober.Probe(p); value != board.Unknown && p.HasMove() && !w.seen[p] {
		w.seen[p] = true
		s := newSample(p, (int(value)-int(board.Draw))*wonScore)
		s.sequel = uint16(wholePoint * points(value))
		w.samples = append(w.samples, s)
	}
}

// Package eval judges a position without searching it: a small neural network,
// and heuristics for the won endgames that a network learns badly.
package eval

import (
	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/network"
)

// maxScore keeps estimates well apart from the scores of proven results.
const maxScore = 4000

// Evaluator scores positions. It is fastest on positions that resemble the
// ones before, but its answers never depend on them. Use one per goroutine.
type Evaluator struct{ runner network.Runner }

// New returns an Evaluator that uses the embedded network.
func New() *Evaluator { return &Evaluator{network.NewRunner(network.Embedded())} }

// Evaluate returns the score for the side to move, where 100 is about a man.
// It means little when that side has a capture: play the capture out first.
func (e *Evaluator) Evaluate(p board.Position) int {
	score := e.runner.Score(p)
	switch {
	case score > winningScore:
		score = withProgress(p, score)
	case score < -winningScore:
		score = -withProgress(p.Pass(), -score)
	}
	return min(max(score, -maxScore), maxScore)
}

// Kernels names the code that runs the network on this CPU, which is "avx512",
// "avx2", "neon" or "portable". All kernels give identical scores.
func Kernels() string { return network.Kernels() }

// Network returns a short name that identifies the embedded network.
func Network() string { return network.EmbeddedName() }

package calibrate

import (
	"fmt"
	"io"
	"math"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/odds"
)

// tally counts each outcome of each situation.
type tally map[situation][board.Win + 1]float64

func (t tally) add(samples []sample) {
	for _, s := range samples {
		counts := t[s.situation]
		counts[s.outcome]++
		t[s.situation] = counts
	}
}

// logLoss is the mean surprise of the outcomes under a model, in nats.
func (t tally) logLoss(model odds.Model) float64 {
	const tiny = 1e-12
	var sum, total float64
	for s, n := range t {
		c := model.Estimate(s.score, s.pieces)
		sum -= n[board.Win]*math.Log(c.Win+tiny) + n[board.Draw]*math.Log(c.Draw+tiny) + n[board.Loss]*math.Log(c.Loss+tiny)
		total += n[board.Win] + n[board.Draw] + n[board.Loss]
	}
	return sum / total
}

// fit finds the likeliest model by compass search, which is ample for six numbers.
func fit(t tally) odds.Model {
	const worthwhile = 1e-9
	var model odds.Model
	var coefficients []*float64
	for i := range model.Margin {
		coefficients = append(coefficients, &model.Margin[i], &model.Steepness[i])
	}
	best := t.logLoss(model)
	for step := 0.5; step > 1e-4; {
		before := best
		for _, c := range coefficients {
			for _, change := range []float64{step, -step} {
				*c += change
				if loss := t.logLoss(model); loss < best-worthwhile {
					best = loss
					break
				}
				*c -= change
			}
		}
		if best == before {
			step /= 2
		}
	}
	return model
}

// reportCalibration sets the model's chances for the side ahead beside what happened.
func reportCalibration(w io.Writer, model odds.Model, t tally) {
	fmt.Fprintf(w, "log loss on held-out games: %.4f\n", t.logLoss(model))
	fmt.Fprintln(w, "| Lead (cp) | Positions | Wins: model | Wins: played | Draws: model | Draws: played |\n|---|---|---|---|---|---|")
	bounds := []int{0, 20, 40, 60, 100, 150, math.MaxInt}
	for i, low := range bounds[:len(bounds)-1] {
		var total float64
		var expected, seen odds.Chances
		for s, n := range t {
			lead, ahead := s.score, board.Win
			if lead < 0 {
				lead, ahead = -lead, board.Loss
			}
			if lead < low || lead >= bounds[i+1] {
				continue
			}
			c, count := model.Estimate(lead, s.pieces), n[board.Win]+n[board.Draw]+n[board.Loss]
			total += count
			expected.Win, expected.Draw = expected.Win+c.Win*count, expected.Draw+c.Draw*count
			seen.Win, seen.Draw = seen.Win+n[ahead], seen.Draw+n[board.Draw]
		}
		percent := 100 / max(total, 1)
		fmt.Fprintf(w, "| from %d | %.0f | %.1f%% | %.1f%% | %.1f%% | %.1f%% |\n", low, total,
			expected.Win*percent, seen.Win*percent, expected.Draw*percent, seen.Draw*percent)
	}
}

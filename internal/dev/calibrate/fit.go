package calibrate

import (
	"fmt"
	"io"
	"math"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/odds"
)

// surprise is the sum, over the observations, of minus the logarithm of the chance given to the truth.
func surprise(model odds.Model, cases []Case) (sum float64) {
	const tiny = 1e-9
	for _, c := range cases {
		for _, evidence := range c.Observations {
			chances := model.Estimate(evidence)
			sum -= math.Log(tiny + [...]float64{board.Loss: chances.Loss, board.Draw: chances.Draw, board.Win: chances.Win}[c.Value&3])
		}
	}
	return sum
}

// fit finds the likeliest model by compass search, which is ample for so few
// numbers. A slight pull towards 0 holds those that the cases say little about.
func fit(cases []Case) (model odds.Model) {
	const pull, worthwhile = 1, 0.02
	var weights []*float64
	for _, group := range [][]float64{model.Lead[:], model.Margin[:], model.Steepness[:]} {
		for i := range group {
			weights = append(weights, &group[i])
		}
	}
	misfit := func() float64 {
		sum := surprise(model, cases)
		for _, w := range weights {
			sum += pull * *w * *w
		}
		return sum
	}
	best := misfit()
	for step := 0.5; step > 2e-3; {
		before := best
		for _, w := range weights {
			for _, change := range []float64{step, -step} {
				*w += change
				if tried := misfit(); tried < best-worthwhile {
					best = tried
					break
				}
				*w -= change
			}
		}
		if best == before {
			step /= 2
		}
	}
	return model
}

// band gathers the observations in which the side ahead has a similar chance to win.
type band struct {
	observations, positions int
	expected, wins          float64
}

// reportCalibration sets the chance that the side ahead wins beside how often it does.
func reportCalibration(w io.Writer, title string, model odds.Model, cases []Case) {
	if len(cases) == 0 {
		return
	}
	var bands [5]band
	for _, c := range cases {
		var counted [len(bands)]bool
		for _, evidence := range c.Observations {
			value := c.Value
			if evidence.Score < 0 {
				evidence, value = evidence.Opposite(), value.Opposite()
			}
			chance := model.Estimate(evidence).Win
			i := min(int(chance*float64(len(bands))), len(bands)-1)
			b := &bands[i]
			b.observations, b.expected = b.observations+1, b.expected+chance
			if value == board.Win {
				b.wins++
			}
			if !counted[i] {
				counted[i], b.positions = true, b.positions+1
			}
		}
	}
	fmt.Fprintf(w, "%s\n\n| Chance to win | Positions | Searches | Mean chance | Won |\n|---|---|---|---|---|\n", title)
	for i, b := range bands {
		percent, width := 100/float64(max(b.observations, 1)), 100/len(bands)
		fmt.Fprintf(w, "| %d-%d%% | %d | %d | %.1f%% | %.1f%% |\n", i*width, (i+1)*width, b.positions, b.observations, b.expected*percent, b.wins*percent)
	}
	fmt.Fprintln(w)
}

package train

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	batchSize = 2048
	// A slope below smallSlope is followed only now and then, at that size. The
	// mean stays the same, and samples that are already known cost little.
	smallSlope = 0.01
)

// course is the training of one phase. Phases share nothing, so they can be
// trained side by side.
type course struct {
	training, heldOut []sample
	optimiser         *adam
	// rounded is the model that the samples see, so that training makes up for quantisation.
	rounded *model
}

func (c *course) shuffle(random *rand.Rand) {
	random.Shuffle(len(c.training), func(i, j int) { c.training[i], c.training[j] = c.training[j], c.training[i] })
}

// epoch learns from each sample once, and returns their total loss.
func (c *course) epoch(ctx context.Context, f Fit, random *rand.Rand) (loss float64, err error) {
	steps := f.Epochs * ((len(c.training) + batchSize - 1) / batchSize)
	l := learner{gradient: newModel()}
	for batch := range slices.Chunk(c.training, batchSize) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		c.rounded.roundFrom(c.optimiser.weights)
		clear(l.gradient.all)
		for _, s := range batch {
			switch slope := l.measure(c.rounded, s, f.SequelWeight); {
			case slope > smallSlope || slope < -smallSlope:
				l.backward(c.rounded, slope)
			case slope > smallSlope*random.Float32():
				l.backward(c.rounded, smallSlope)
			case -slope > smallSlope*random.Float32():
				l.backward(c.rounded, -smallSlope)
			}
		}
		c.optimiser.step(l.gradient, f.Rate*(1+math.Cos(math.Pi*float64(c.optimiser.steps)/float64(steps)))/2)
	}
	return l.loss, nil
}

// heldOutLoss returns the total loss of the samples that training never sees.
func (c *course) heldOutLoss(sequelWeight float32) float64 {
	c.rounded.roundFrom(c.optimiser.weights)
	var l learner
	for _, s := range c.heldOut {
		l.measure(c.rounded, s, sequelWeight)
	}
	return l.loss
}

package train

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/network"
)

const (
	batchSize = 4096
	// batchParts is how many goroutines share a batch. It is fixed because the
	// order of additions changes a floating-point sum.
	batchParts = 2
	// One sample in heldOutShare is kept out of training, to show overfitting.
	heldOutShare = 100
)

// Fit describes the training of a network on self-play chunks.
type Fit struct {
	Dirs   []string
	Seed   uint64
	Epochs int
	// Rate is the first learning rate. It falls to zero along a cosine.
	Rate float64
	// ResultWeight is the share of the game's result in each target.
	ResultWeight float32
	// Fresh starts from random weights instead of the embedded network.
	Fresh bool
	// Tables, if not nil, add endings with their exact values to the samples.
	Tables *endgame.Tables
	// Checkpoint is a file that is written after each epoch, and resumed from
	// if it exists. It may be empty.
	Checkpoint string
}

// Epoch reports one pass over the samples. Losses are mean squared errors.
type Epoch struct {
	Number, Samples   int
	Loss, HeldOutLoss float64
}

// fitting is a Fit under way.
type fitting struct {
	Fit
	training, heldOut []sample
	optimiser         *adam
	// rounded is the model that the samples see, so that training makes up for quantisation.
	rounded  *model
	learners [batchParts]*learner
}

// Run trains the network, and calls report after each epoch.
func (f Fit) Run(ctx context.Context, report func(Epoch)) (*network.Network, error) {
	run, err := f.begin()
	if err != nil {
		return nil, err
	}
	finished, err := run.resume()
	if err != nil {
		return nil, err
	}
	for epoch := range f.Epochs {
		// Finished epochs are shuffled too, so that a resumed run sees the same order.
		random := rand.New(rand.NewPCG(f.Seed, uint64(epoch)+1))
		random.Shuffle(len(run.training), func(i, j int) { run.training[i], run.training[j] = run.training[j], run.training[i] })
		if epoch < finished {
			continue
		}
		loss, err := run.epoch(ctx)
		if err != nil {
			return nil, err
		}
		if err := run.save(epoch + 1); err != nil {
			return nil, err
		}
		report(Epoch{epoch + 1, len(run.training), loss, run.heldOutLoss()})
	}
	return run.optimiser.weights.quantise(), nil
}

func (f Fit) begin() (*fitting, error) {
	samples, err := loadSamples(f.Dirs)
	if err != nil {
		return nil, err
	}
	if len(samples) < heldOutShare {
		return nil, fmt.Errorf("%d samples are too few to train on", len(samples))
	}
	random := rand.New(rand.NewPCG(f.Seed, 0))
	weights := randomModel(random)
	if !f.Fresh {
		weights = modelOf(network.Embedded())
	}
	// The split comes before any shuffle, since positions of one game share their result.
	split := len(samples) - len(samples)/heldOutShare
	run := &fitting{Fit: f, training: slices.Clip(samples[:split]), heldOut: samples[split:], optimiser: newAdam(weights), rounded: newModel()}
	if f.Tables != nil {
		run.training = appendEndings(run.training, f.Tables, random)
	}
	for i := range run.learners {
		run.learners[i] = &learner{gradient: newModel()}
	}
	return run, nil
}

func (f *fitting) epoch(ctx context.Context) (loss float64, err error) {
	steps := f.Epochs * ((len(f.training) + batchSize - 1) / batchSize)
	for batch := range slices.Chunk(f.training, batchSize) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		f.rounded.roundFrom(f.optimiser.weights)
		gradient, batchLoss := f.gradient(batch)
		loss += batchLoss
		f.optimiser.step(gradient, f.Rate*(1+math.Cos(math.Pi*float64(f.optimiser.steps)/float64(steps)))/2)
	}
	return loss / float64(len(f.training)), nil
}

// gradient returns the slope and the loss, each summed over a batch.
func (f *fitting) gradient(batch []sample) (*model, float64) {
	var group errgroup.Group
	for part, l := range f.learners {
		group.Go(func() error {
			clear(l.gradient.all)
			l.loss = 0
			for _, s := range batch[len(batch)*part/batchParts : len(batch)*(part+1)/batchParts] {
				l.learn(f.rounded, s, f.ResultWeight)
			}
			return nil
		})
	}
	_ = group.Wait() // learning cannot fail
	total := f.learners[0]
	for _, l := range f.learners[1:] {
		total.loss += l.loss
		for i, slope := range l.gradient.all {
			total.gradient.all[i] += slope
		}
	}
	return total.gradient, total.loss
}

func (f *fitting) heldOutLoss() float64 {
	f.rounded.roundFrom(f.optimiser.weights)
	var l learner
	for _, s := range f.heldOut {
		l.measure(f.rounded, s, f.ResultWeight)
	}
	return l.loss / float64(len(f.heldOut))
}

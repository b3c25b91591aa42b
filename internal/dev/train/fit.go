package train

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/core/network"
)

// One sample in heldOutShare is kept out of training, to show overfitting.
const heldOutShare = 100

// Fit describes the training of a network on self-play chunks.
type Fit struct {
	Dirs   []string
	Seed   uint64
	Epochs int
	// Rate is the first learning rate. It falls to zero along a cosine.
	Rate float64
	// SequelWeight is the share of each target that comes from the rest of its game.
	SequelWeight float32
	// Fresh starts from random weights instead of the embedded network.
	Fresh bool
	// MinPieces leaves the phases that end below it as they are.
	MinPieces int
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
	samples, heldOut int
	courses          [network.Phases]course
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
	for epoch := 1; epoch <= f.Epochs; epoch++ {
		result, err := run.epoch(ctx, epoch, epoch <= finished)
		if err != nil {
			return nil, err
		}
		if epoch <= finished {
			continue
		}
		if err := run.save(epoch); err != nil {
			return nil, err
		}
		report(result)
	}
	trained := new(network.Network)
	for i := range trained {
		trained[i] = *run.courses[i].optimiser.weights.quantise()
	}
	return trained, nil
}

// leaves reports whether a sample's phase is to stay as it is.
func (f Fit) leaves(s sample) bool { return s.phase() < network.PhaseOf(f.MinPieces) }

func (f Fit) begin() (*fitting, error) {
	samples, err := loadSamples(f.Dirs)
	if err != nil {
		return nil, err
	}
	samples = slices.DeleteFunc(samples, f.leaves)
	if len(samples) < heldOutShare {
		return nil, fmt.Errorf("%d samples are too few to train on", len(samples))
	}
	random := rand.New(rand.NewPCG(f.Seed, 0))
	run := &fitting{Fit: f, heldOut: len(samples) / heldOutShare}
	// The split comes before any shuffle, since positions of one game share their sequel.
	for _, s := range samples[:run.heldOut] {
		c := &run.courses[s.phase()]
		c.heldOut = append(c.heldOut, s)
	}
	if samples = samples[run.heldOut:]; f.Tables != nil {
		samples = slices.DeleteFunc(appendEndings(samples, f.Tables, random), f.leaves)
	}
	most := 0
	for _, s := range samples {
		c := &run.courses[s.phase()]
		c.training = append(c.training, s)
		most = max(most, bitboard.Count(s.black|s.white))
	}
	// A phase that saw only its smallest positions would forget the others.
	if top := network.PhaseOf(most); !f.Fresh && top < network.Phases-1 && network.PhaseOf(most+1) == top {
		run.courses[top].training = nil
	}
	for _, c := range run.courses {
		run.samples += len(c.training)
	}
	for i := range run.courses {
		weights := randomModel(random)
		if !f.Fresh {
			weights = modelOf(&network.Embedded()[i])
		}
		run.courses[i].optimiser, run.courses[i].rounded = newAdam(weights), newModel()
	}
	return run, nil
}

// epoch takes every phase through its samples once. An epoch that a checkpoint
// has finished is only shuffled, so that the later ones see the same order.
func (f *fitting) epoch(ctx context.Context, number int, finished bool) (Epoch, error) {
	var group errgroup.Group
	var losses, heldOutLosses [network.Phases]float64
	for i := range f.courses {
		group.Go(func() (err error) {
			c, random := &f.courses[i], rand.New(rand.NewPCG(f.Seed, uint64(number*network.Phases+i)))
			if c.shuffle(random); !finished {
				losses[i], err = c.epoch(ctx, f.Fit, random)
				heldOutLosses[i] = c.heldOutLoss(f.SequelWeight)
			}
			return err
		})
	}
	err := group.Wait()
	result := Epoch{Number: number, Samples: f.samples}
	for i := range losses {
		result.Loss += losses[i] / float64(f.samples)
		result.HeldOutLoss += heldOutLosses[i] / float64(f.heldOut)
	}
	return result, err
}

package train

import (
	"context"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/tuning"
)

// pairsPerRound is how many pairs are played between updates. It is fixed, so
// that a run gives the same constants with any number of threads.
const pairsPerRound = 32

// Tune describes a tuning of the search's constants by SPSA. Each pair of games
// is between two sets that differ in every constant at once, by a step in a
// random direction. All the constants then move a little towards the winner.
type Tune struct {
	Seed  uint64
	Pairs int
	Nodes uint64 // for each move
	// Rate is the share of a step by which one game moves a constant. It falls to zero.
	Rate    float64
	Tables  *endgame.Tables
	Threads int
}

// Run returns the tuned constants. It calls report after each round, with the pairs played in it.
func (t Tune) Run(ctx context.Context, report func(pairs int)) (tuning.Constants, error) {
	duels := make(chan *duel, max(t.Threads, 1))
	for range cap(duels) {
		duels <- newDuel(t.Nodes, t.Tables)
	}
	estimate := tuning.NewEstimate(tuning.Tuned())
	for played := 0; played < t.Pairs; played += pairsPerRound {
		probes := make([]tuning.Probe, min(pairsPerRound, t.Pairs-played))
		leads := make([]int, len(probes))
		var group errgroup.Group
		for i := range probes {
			random, d := rand.New(rand.NewPCG(t.Seed, uint64(played+i))), <-duels
			probes[i] = estimate.Probe(random)
			group.Go(func() error {
				leads[i] = d.playPair(ctx, [2]tuning.Constants{probes[i].Plus, probes[i].Minus}, random)
				duels <- d
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return estimate.Constants(), err
		}
		for i, probe := range probes {
			estimate.Move(probe, float64(leads[i])*t.Rate*float64(t.Pairs-played)/float64(t.Pairs))
		}
		report(len(probes))
	}
	return estimate.Constants(), nil
}

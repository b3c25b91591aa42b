package train

import (
	"context"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/tuning"
)

// pairsPerRound is how many pairs are played between updates. It is fixed, so
// that a run gives the same constants with any number of threads.
const pairsPerRound = 32

// Tune describes a tuning of the search's constants by SPSA. Each pair of games
// or searches is between two sets that differ in every constant at once, by a
// step in a random direction. All the constants then move a little towards the winner.
type Tune struct {
	Seed  uint64
	Pairs int
	Nodes uint64 // for each search
	// Rate is the share of a step by which a lead of one moves a constant. It falls to zero.
	Rate    float64
	Tables  *endgame.Tables
	Threads int
}

// contest returns how far the Plus constants of some probes lead their Minus constants.
type contest func(d *duel, probes []tuning.Probe, random *rand.Rand) float64

// Play returns constants tuned for games, where a lead is counted in games won.
// It calls report after each round, with the pairs played in it.
func (t Tune) Play(ctx context.Context, report func(pairs int)) (tuning.Constants, error) {
	estimate := tuning.NewEstimate(tuning.Tuned())
	err := t.run(ctx, []tuning.Estimate{estimate}, report, func(d *duel, probes []tuning.Probe, random *rand.Rand) float64 {
		return float64(d.playPair(ctx, [2]tuning.Constants{probes[0].Plus, probes[0].Minus}, random))
	})
	return estimate.Constants(), err
}

// Solver returns a solver tuned for the problems, where a lead is counted in
// doublings of the nodes. It calls report as [Tune.Play] does.
func (t Tune) Solver(ctx context.Context, start tuning.Solver, problems []Problem, report func(pairs int)) (tuning.Solver, error) {
	with := func(attacker, defender tuning.Constants) tuning.Solver {
		return tuning.Solver{Attacker: attacker, Defender: defender, FreeForcedMoves: start.FreeForcedMoves}
	}
	sides := []tuning.Estimate{tuning.NewEstimate(start.Attacker), tuning.NewEstimate(start.Defender)}
	err := t.run(ctx, sides, report, func(d *duel, probes []tuning.Probe, random *rand.Rand) float64 {
		problem := problems[random.IntN(len(problems))]
		return d[0].cost(ctx, with(probes[0].Minus, probes[1].Minus), problem) - d[1].cost(ctx, with(probes[0].Plus, probes[1].Plus), problem)
	})
	return with(sides[0].Constants(), sides[1].Constants()), err
}

// run moves the estimates in place. If ctx ends, they keep the finished rounds.
func (t Tune) run(ctx context.Context, estimates []tuning.Estimate, report func(pairs int), compare contest) error {
	duels := make(chan *duel, max(t.Threads, 1))
	for range cap(duels) {
		duels <- newDuel(t.Nodes, t.Tables)
	}
	for played := 0; played < t.Pairs; played += pairsPerRound {
		probes := make([][]tuning.Probe, min(pairsPerRound, t.Pairs-played))
		leads := make([]float64, len(probes))
		var group errgroup.Group
		for i := range probes {
			random, d := rand.New(rand.NewPCG(t.Seed, uint64(played+i))), <-duels
			for _, estimate := range estimates {
				probes[i] = append(probes[i], estimate.Probe(random))
			}
			group.Go(func() error {
				leads[i] = compare(d, probes[i], random)
				duels <- d
				return ctx.Err()
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		for i := range probes {
			for j, estimate := range estimates {
				estimate.Move(probes[i][j], leads[i]*t.Rate*float64(t.Pairs-played)/float64(t.Pairs))
			}
		}
		report(len(probes))
	}
	return nil
}

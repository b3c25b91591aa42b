package train

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/core/bitboard"
	"github.com/kelso-checkers/kelso/internal/core/network"
	"github.com/kelso-checkers/kelso/internal/dev/testgames"
)

func smallRun(t *testing.T) SelfPlay {
	tables := endgame.Open(endgame.Config{})
	t.Cleanup(tables.Close)
	return SelfPlay{Tables: tables, Dir: t.TempDir(), Seed: 5, Chunks: 3, GamesPerChunk: 5, Nodes: 60, Threads: 2}
}

func play(t *testing.T, run SelfPlay) (made int) {
	t.Helper()
	var total atomic.Int64
	if err := run.Run(t.Context(), func(samples int) { total.Add(int64(samples)) }); err != nil {
		t.Fatal(err)
	}
	return int(total.Load())
}

func load(t *testing.T, dir string) []sample {
	t.Helper()
	samples, err := loadSamples([]string{dir})
	if err != nil {
		t.Fatal(err)
	}
	return samples
}

func TestShardedAndResumedSelfPlayGiveTheSameSamples(t *testing.T) {
	whole, parts := smallRun(t), smallRun(t)
	total := play(t, whole)
	if err := parts.Shard.Set("2/2"); err != nil {
		t.Fatal(err)
	}
	share := play(t, parts)
	parts.Shard, parts.Threads = whole.Shard, 1
	if rest := play(t, parts); share == 0 || rest == 0 || share+rest != total {
		t.Errorf("a shard made %d samples and the resumed run %d, of %d", share, rest, total)
	}
	samples := load(t, whole.Dir)
	if !slices.Equal(samples, load(t, parts.Dir)) {
		t.Error("the samples differ")
	}
	agreement := 0
	for _, s := range samples {
		if p, _ := s.position(); p.HasCapture() {
			t.Fatalf("%v is no use for training", p)
		}
		agreement += int(min(max(s.score, -100), 100)) * (int(s.sequel) - wholePoint/2)
	}
	if agreement <= 0 {
		t.Error("scores and sequels are not from the same side's view")
	}
}

func TestSequelsLookAheadFromEachMoversSide(t *testing.T) {
	// Black wins. A capture was left out, so Black moves twice running.
	game := []sample{{score: 0}, {score: 0}, {score: 0}}
	recordSequels(game, []board.Color{board.Black, board.Black, board.White}, board.Win)
	for i, want := range []float64{0.5 + 0.5*sequelDecay*sequelDecay, 0.5 + 0.5*sequelDecay, 0} {
		if got := float64(game[i].sequel) / wholePoint; math.Abs(got-want) > 0.001 {
			t.Errorf("sample %d has the sequel %.3f, want %.3f", i, got, want)
		}
	}
}

func TestDamagedChunkIsRefusedByName(t *testing.T) {
	good := encodeChunk([]sample{newSample(board.Start(), 3)})
	altered := slices.Clone(good)
	altered[12]++
	for _, contents := range [][]byte{nil, good[:len(good)-1], altered} {
		path := filepath.Join(t.TempDir(), "a"+chunkSuffix)
		if err := os.WriteFile(path, contents, 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := loadSamples([]string{filepath.Dir(path)}); err == nil || !strings.Contains(err.Error(), path+" is damaged") {
			t.Errorf("error is %v", err)
		}
	}
}

func TestFitLearnsAndResumes(t *testing.T) {
	games := smallRun(t)
	play(t, games)
	fit := Fit{Dirs: []string{games.Dir}, Seed: 1, Epochs: 12, Rate: 0.002, Fresh: true, Tables: games.Tables}
	var losses []float64
	want, err := fit.Run(t.Context(), func(e Epoch) { losses = append(losses, e.Loss) })
	if err != nil || losses[11] > losses[0]*0.8 {
		t.Fatalf("losses %v, error %v", losses, err)
	}

	fit.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if _, err := fit.Run(ctx, func(Epoch) { interrupt() }); !errors.Is(err, context.Canceled) {
		t.Fatalf("error is %v", err)
	}
	epochs := 0
	if got, err := fit.Run(t.Context(), func(Epoch) { epochs++ }); err != nil || epochs != 11 || *got != *want {
		t.Errorf("the resumed run took %d epochs and differs, or failed: %v", epochs, err)
	}
	fit.Seed++
	if _, err := fit.Run(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "another run") {
		t.Errorf("error is %v", err)
	}
}

func TestEndingsCarryTheirExactValue(t *testing.T) {
	var samples []sample
	for _, p := range testgames.RandomPositions(7, 3000) {
		samples = append(samples, newSample(p, 0))
	}
	tables := smallRun(t).Tables
	prober, results := tables.NewProber(), map[board.Value]int{}
	for _, s := range appendEndings(samples, tables, rand.New(rand.NewPCG(1, 1)))[len(samples):] {
		p, err := s.position()
		value := prober.Probe(p)
		if results[value]++; err != nil || p.HasCapture() || math.Abs(float64(s.target(0.5)-points(value))) > 0.01 {
			t.Fatalf("%v, a %v, has the target %v (%v)", p, value, s.target(0.5), err)
		}
	}
	if len(results) != 3 {
		t.Errorf("the results are %v", results)
	}
}

func TestModelMatchesTheQuantisedNetwork(t *testing.T) {
	var models [network.Phases]*model
	for i := range models {
		phase := &network.Embedded()[i]
		if models[i] = modelOf(phase); *models[i].quantise() != *phase {
			t.Errorf("phase %d: quantising does not undo modelOf", i)
		}
	}
	runner, positions := network.NewRunner(network.Embedded()), testgames.RandomPositions(4, 1000)
	var l learner
	var total float64
	for _, p := range positions {
		seenByMover, _ := newSample(p, 0).position()
		total += math.Abs(float64(l.score(models[network.PhaseOf(p.Count())], seenByMover)) - float64(runner.Score(p)))
	}
	if mean := total / float64(len(positions)); mean > 3 {
		t.Errorf("the two differ by %.1f on average", mean)
	}
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	m := randomModel(rand.New(rand.NewPCG(1, 2)))
	s := newSample(testgames.Position(t, "B:WK3,19,21,24,28,30:B5,9,12,14,15,K31"), 90)
	l := learner{gradient: newModel()}
	l.backward(m, l.measure(m, s, 0))
	lossAt := func(weight *float32, shift float32) float64 {
		var probe learner
		original := *weight
		*weight += shift
		probe.measure(m, s, 0)
		*weight = original
		return probe.loss
	}
	for i, tensor := range l.gradient.tensors {
		steepest := max(slices.Max(tensor.values), -slices.Min(tensor.values))
		if steepest == 0 {
			t.Fatalf("tensor %d has no slope", i)
		}
		j := slices.IndexFunc(tensor.values, func(slope float32) bool { return max(slope, -slope) == steepest })
		weight := &m.tensors[i].values[j]
		want := (lossAt(weight, 1e-3) - lossAt(weight, -1e-3)) / 2e-3
		if got := float64(tensor.values[j]); math.Abs(got-want) > 0.05*math.Abs(want) {
			t.Errorf("tensor %d: slope %g, want %g", i, got, want)
		}
	}
}

// Nine pieces reach into the phase of nine and ten, but do not cover it.
func TestEndingsTrainOnlyThePhasesThatTheyCover(t *testing.T) {
	for _, pieces := range []int{8, 9} {
		games := smallRun(t)
		games.EndingPieces, games.GamesPerChunk = pieces, 15
		play(t, games)
		trained, err := Fit{Dirs: []string{games.Dir}, Seed: 1, Epochs: 1, Rate: 0.01}.Run(t.Context(), func(Epoch) {})
		if err != nil {
			t.Fatal(err)
		}
		for phase := network.PhaseOf(8); phase < network.Phases; phase++ {
			if changed := trained[phase] != network.Embedded()[phase]; changed != (phase == network.PhaseOf(8)) {
				t.Errorf("with %d pieces, phase %d changed: %v", pieces, phase, changed)
			}
		}
	}
}

func TestFitLeavesThePhasesBelowItsLeastPieces(t *testing.T) {
	games := smallRun(t)
	games.GamesPerChunk = 15
	play(t, games)
	trained, err := Fit{Dirs: []string{games.Dir}, Seed: 1, Epochs: 1, Rate: 0.01, MinPieces: 9, Tables: games.Tables}.Run(t.Context(), func(Epoch) {})
	if err != nil {
		t.Fatal(err)
	}
	for phase := range trained {
		if changed := trained[phase] != network.Embedded()[phase]; changed != (phase > network.PhaseOf(8)) {
			t.Errorf("phase %d changed: %v", phase, changed)
		}
	}
}

func TestScatteredEndingsAreEven(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		pieces := 4 + i%13
		p := scatteredEnding(pieces, random)
		if mover, _ := p.Sides(); p.Count() != pieces || 2*bitboard.Count(mover) < pieces-1 || 2*bitboard.Count(mover) > pieces+1 {
			t.Fatalf("%d pieces were scattered as %v", pieces, p)
		}
	}
}

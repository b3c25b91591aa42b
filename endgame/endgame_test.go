package endgame_test

import (
	"context"
	"math/rand/v2"
	"sync"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

func open(t testing.TB, config endgame.Config) *endgame.Tables {
	t.Helper()
	if config.Warn == nil {
		config.Warn = func(err error) { t.Errorf("unexpected warning: %v", err) }
	}
	tables := endgame.Open(config)
	t.Cleanup(tables.Close)
	return tables
}

func parse(t testing.TB, fen string) board.Position {
	t.Helper()
	p, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// sample returns so many random positions of each split of the given sizes.
func sample(each int, sizes ...int) []board.Position {
	random := rand.New(rand.NewPCG(1, 2))
	var positions []board.Position
	for _, pieces := range sizes {
		for _, split := range index.Splits(pieces) {
			for range each {
				positions = append(positions, index.Random(split, random))
			}
		}
	}
	return positions
}

func TestKnownValues(t *testing.T) {
	prober := open(t, endgame.Config{}).NewProber()
	for fen, want := range map[string]board.Value{
		"B:WK2:BK17":            board.Draw,
		"W:W18:BK2":             board.Loss,
		"B:W30,32:B1,23":        board.Win,
		"B:W14,15,22,23:BK10":   board.Win, // the ring takes all four
		"B:W32:B28":             board.Loss,
		"B:W32:B":               board.Loss,
		"B:W:B1":                board.Win,
		"B:WK1,K5:BK14,K15,K19": board.Win,
		"B:W30-32:B1-3":         board.Unknown,
	} {
		if got := prober.Probe(parse(t, fen)); got != want {
			t.Errorf("%s is %v, want %v", fen, got, want)
		}
	}
}

func TestValuesFollowFromSuccessors(t *testing.T) {
	// The small cache makes the goroutines evict each other's blocks.
	tables := open(t, endgame.Config{CacheBytes: 1 << 16})
	positions := sample(100, 2, 3, 4, 5)
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			prober := tables.NewProber()
			for _, p := range positions {
				want := board.Loss
				for _, m := range p.Moves() {
					want = max(want, prober.Probe(p.Play(m)).Opposite())
				}
				if got, turned := prober.Probe(p), prober.Probe(p.Flip()); got != want || turned != want {
					t.Errorf("%v is %v, and %v with the colours exchanged, but its moves give %v", p, got, turned, want)
				}
			}
		})
	}
	group.Wait()
}

// bestMove follows the rule that Distance documents, and returns the distance that the move gives.
func bestMove(t *testing.T, prober *endgame.Prober, p board.Position) (best board.Move, distance int) {
	t.Helper()
	value := prober.Probe(p)
	for _, m := range p.Moves() {
		next := p.Play(m)
		if prober.Probe(next) != value.Opposite() {
			continue
		}
		plies := 1
		if p.Reversible(m) {
			after, ok := prober.Distance(t.Context(), next)
			if !ok {
				t.Fatalf("%v has no distance", next)
			}
			plies += after
		}
		if best.IsZero() || value == board.Win && plies < distance || value == board.Loss && plies > distance {
			best, distance = m, plies
		}
	}
	return best, distance
}

func TestDistancesFollowFromSuccessors(t *testing.T) {
	prober := open(t, endgame.Config{}).NewProber()
	each := 40
	if testing.Short() {
		each = 5
	}
	for _, p := range sample(each, 2, 3, 4, 5) {
		got, ok := prober.Distance(t.Context(), p)
		if drawn := prober.Probe(p) == board.Draw; ok == drawn {
			t.Fatalf("%v: drawn is %v and ok is %v", p, drawn, ok)
		} else if drawn {
			continue
		}
		if _, want := bestMove(t, prober, p); got != want {
			t.Errorf("%v has distance %d, but its moves give %d", p, got, want)
		}
	}
}

func TestDistancesWinGames(t *testing.T) {
	prober := open(t, endgame.Config{}).NewProber()
	for _, start := range append(sample(2, 4, 5), parse(t, "B:W30,32:B1,23"), parse(t, "B:WK1,K5:BK14,K15,K19")) {
		if prober.Probe(start) != board.Win {
			continue
		}
		game := board.NewGame(start)
		for game.Status() == board.InPlay {
			m, _ := bestMove(t, prober, game.Position())
			if err := game.Play(m); err != nil {
				t.Fatal(err)
			}
		}
		if game.Status() != board.NoMoves || game.Position().Turn() == start.Turn() {
			t.Errorf("%v ended in %v at %v", start, game.Status(), game.Position())
		}
	}
}

// rationed is a context that ends after it has been asked so many times.
type rationed struct {
	context.Context
	left int
}

func (r *rationed) Err() error {
	if r.left--; r.left < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestDistanceResumes(t *testing.T) {
	tables := open(t, endgame.Config{})
	p, elsewhere := parse(t, "B:WK21,25:BK2,K3"), parse(t, "W:WK19,K23:B12,K28")
	want, _ := tables.NewProber().Distance(t.Context(), p)
	prober := tables.NewProber()
	for calls := 1; calls < 1000; calls++ {
		// A call that has no time at all must not undo the work so far.
		prober.Distance(&rationed{t.Context(), 0}, elsewhere)
		if got, ok := prober.Distance(&rationed{t.Context(), 2}, p); ok {
			if got != want || calls == 1 {
				t.Errorf("distance %d after %d calls, want %d after several", got, calls, want)
			}
			if _, ok := prober.Distance(&rationed{t.Context(), 0}, p); !ok {
				t.Error("the computed distances were forgotten")
			}
			return
		}
	}
	t.Error("interrupted calls make no progress")
}

func TestMaxPieces(t *testing.T) {
	five := parse(t, "B:WK1,K5:BK14,K15,K19")
	for limit, want := range map[int]int{0: 5, 4: 4, 5: 5, 24: 5, -1: 0} {
		tables := open(t, endgame.Config{MaxPieces: limit})
		prober := tables.NewProber()
		_, measured := prober.Distance(t.Context(), five)
		if known := prober.Probe(five) != board.Unknown; tables.MaxPieces() != want || known != (want == 5) || measured != known {
			t.Errorf("limit %d: MaxPieces %d, value known %v, distance known %v", limit, tables.MaxPieces(), known, measured)
		}
	}
}

func TestClosedTablesKnowNothing(t *testing.T) {
	p := parse(t, "B:WK2:BK17")
	used, unused := open(t, endgame.Config{}), open(t, endgame.Config{})
	prober := used.NewProber()
	prober.Probe(p)
	used.Close()
	unused.Close()
	if prober.Probe(p) != board.Unknown || unused.NewProber().Probe(p) != board.Unknown {
		t.Error("closed tables gave a value")
	}
}

func TestProbeDoesNotAllocate(t *testing.T) {
	prober := open(t, endgame.Config{}).NewProber()
	for _, p := range []board.Position{parse(t, "B:W30,32:B1,23"), parse(t, "B:W14,24:BK9,20")} {
		if allocations := testing.AllocsPerRun(100, func() { prober.Probe(p) }); allocations != 0 {
			t.Errorf("probing %v allocates %v times", p, allocations)
		}
	}
}

// BenchmarkProbe probes along random games, which have about the locality of a
// search, and at random, which has none.
func BenchmarkProbe(b *testing.B) {
	scattered := sample(2000, 5)
	var played []board.Position
	random := rand.New(rand.NewPCG(3, 4))
	for _, start := range sample(1, 5) {
		for range 200 {
			for p, ply := start, 0; ply < 10 && p.HasMove(); ply++ {
				moves := p.Moves()
				p = p.Play(moves[random.IntN(len(moves))])
				played = append(played, p)
			}
		}
	}
	random.Shuffle(len(scattered), func(i, j int) { scattered[i], scattered[j] = scattered[j], scattered[i] })
	for name, positions := range map[string][]board.Position{"played": played, "scattered": scattered} {
		b.Run(name, func(b *testing.B) {
			prober := open(b, endgame.Config{}).NewProber()
			for i := 0; b.Loop(); i++ {
				prober.Probe(positions[i%len(positions)])
			}
		})
	}
}

// BenchmarkComputeDistances works out a slice of three kings, the largest that is not stored.
func BenchmarkComputeDistances(b *testing.B) {
	tables := open(b, endgame.Config{})
	p := parse(b, "B:WK21,25:BK2,K3")
	for b.Loop() {
		tables.NewProber().Distance(b.Context(), p)
	}
}

package rating

import (
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

// simulatePair returns the first player's half-points. Most games are drawn,
// and the opening favours one colour, so that the two games are not independent.
func simulatePair(random *rand.Rand, lead float64) (halfPoints int) {
	share := toScore(lead)
	bias := (2*random.Float64() - 1) * min(share, 1-share)
	for _, share := range []float64{share + bias, share - bias} {
		draws := 1.5 * min(share, 1-share)
		if luck := random.Float64(); luck < share-draws/2 {
			halfPoints += 2
		} else if luck < share+draws/2 {
			halfPoints++
		}
	}
	return halfPoints
}

func simulate(random *rand.Rand, truth []float64, pairings [][2]int, pairs int) (meetings []Meeting) {
	for _, players := range pairings {
		m := Meeting{Players: players}
		for range pairs {
			m.Pairs[simulatePair(random, truth[players[0]]-truth[players[1]])]++
		}
		meetings = append(meetings, m)
	}
	return meetings
}

func TestListRecoversKnownStrengths(t *testing.T) {
	const runs = 1000
	truth := []float64{-140, -30, 0, 50, 120}
	for name, pairings := range map[string][][2]int{
		"round robin": {{0, 1}, {0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3}, {1, 4}, {2, 3}, {2, 4}, {3, 4}},
		"gauntlet":    {{1, 0}, {1, 2}, {1, 3}, {1, 4}},
		"chain":       {{0, 1}, {1, 2}, {2, 3}, {3, 4}},
	} {
		for _, anchor := range []*Anchor{nil, {0, truth[0]}} {
			random := rand.New(rand.NewPCG(1, 2))
			covered, estimates, bias := 0, 0, make([]float64, len(truth))
			for range runs {
				for i, rating := range List(len(truth), simulate(random, truth, pairings, 50), anchor) {
					if bias[i] += (rating.Value - truth[i]) / runs; anchor != nil && i == anchor.Player {
						continue
					}
					if estimates++; math.Abs(rating.Value-truth[i]) <= rating.Margin {
						covered++
					}
				}
			}
			coverage, worst := 100*float64(covered)/float64(estimates), max(slices.Max(bias), -slices.Min(bias))
			t.Logf("%s, anchored %v: coverage %.1f%%, largest bias %.1f Elo", name, anchor != nil, coverage, worst)
			if !(coverage > 93 && coverage < 97 && worst < 4) {
				t.Errorf("%s: want a coverage near 95%% and no bias", name)
			}
		}
	}
}

func TestListOfTwoIsTheirElo(t *testing.T) {
	for _, pairs := range []Pairs{{34, 54, 63, 64, 75}, {0, 0, 6, 17, 13}, {0, 0, 0, 1, 9999}} {
		want, meetings := pairs.Estimate().Elo, []Meeting{{Players: [2]int{0, 1}, Pairs: pairs}}
		anchored, centred := List(2, meetings, &Anchor{1, 2000}), List(2, meetings, nil)
		for _, got := range []Interval{
			{anchored[0].Value - 2000, anchored[0].Margin},
			{centred[0].Value - centred[1].Value, centred[0].Margin + centred[1].Margin},
		} {
			if !(math.Abs(got.Value-want.Value) < 1e-4) || math.Abs(got.Margin-want.Margin) > 1e-4 || math.IsNaN(got.Margin) != math.IsNaN(want.Margin) {
				t.Errorf("%v: got %v, want %v", pairs, got, want)
			}
		}
	}
}

func TestListInventsNoNumber(t *testing.T) {
	even, sweep := Pairs{1, 2, 3, 2, 1}, Pairs{4: 5}
	meet := func(first, second int, pairs Pairs) Meeting {
		return Meeting{Players: [2]int{first, second}, Pairs: pairs}
	}
	for name, test := range map[string]struct {
		meetings []Meeting
		anchor   *Anchor
		want     []Placing
	}{
		"won and lost all": {[]Meeting{meet(0, 1, sweep), meet(1, 2, even), meet(2, 3, sweep)}, nil, []Placing{WonAll, Rated, Rated, LostAll}},
		"never met":        {[]Meeting{meet(0, 1, even), meet(2, 3, even)}, nil, []Placing{Rated, Rated, Apart, Apart}},
		"a group swept":    {[]Meeting{meet(0, 1, even), meet(2, 3, even), meet(1, 2, sweep)}, &Anchor{Player: 3}, []Placing{Above, Above, Rated, Rated}},
		"all swept":        {[]Meeting{meet(0, 1, sweep), meet(1, 2, sweep)}, nil, []Placing{WonAll, Apart, LostAll}},
		"a circle":         {[]Meeting{meet(0, 1, sweep), meet(1, 2, sweep), meet(2, 0, sweep)}, nil, []Placing{Rated, Rated, Rated}},
		"no pair yet":      {[]Meeting{meet(0, 1, even), meet(1, 2, Pairs{})}, nil, []Placing{Rated, Rated, Apart}},
	} {
		for i, rating := range List(len(test.want), test.meetings, test.anchor) {
			if rating.Placing != test.want[i] || math.IsNaN(rating.Value) != (rating.Placing != Rated) {
				t.Errorf("%s: player %d has %v, want placing %v", name, i, rating, test.want[i])
			}
		}
	}
	if drawn := List(3, []Meeting{meet(0, 1, even), meet(1, 2, Pairs{2: 9})}, nil); !math.IsNaN(drawn[2].Margin) || !(drawn[0].Margin > 0) {
		t.Errorf("only the player who drew every pair should lack a margin: %v", drawn)
	}
}

func TestGamesNeededIsWhatTestsTakeOnAverage(t *testing.T) {
	const runs = 150
	sprt, random := SPRT{Elo1: 20, Alpha: 0.05, Beta: 0.05}, rand.New(rand.NewPCG(3, 4))
	for _, start := range []Pairs{{1, 11, 28, 9, 1}, {1, 9, 27, 12, 1}, {1, 6, 28, 13, 2}} {
		var soFar []int
		for halfPoints, count := range start {
			soFar = append(soFar, slices.Repeat([]int{halfPoints}, count)...)
		}
		taken := 0.0
		for range runs {
			for pairs := start; sprt.Verdict(pairs) == Undecided; taken += 2.0 / runs {
				pairs[soFar[random.IntN(len(soFar))]]++
			}
		}
		foretold := sprt.GamesNeeded(start)
		if t.Logf("%v: %v games foretold, %.0f taken", start, foretold, taken); !(math.Abs(foretold/taken-1) < 0.2) {
			t.Error("that is too far out")
		}
	}
	if early, decided := sprt.GamesNeeded(Pairs{2: 3}), sprt.GamesNeeded(Pairs{0, 0, 100, 100, 100}); !math.IsNaN(early) || decided != 0 {
		t.Errorf("got %v after three pairs, and %v after the verdict", early, decided)
	}
}

// Work is counted in bytes allocated, which a busy machine does not change.
func TestListGrowsNoFasterThanThePlayers(t *testing.T) {
	const players = 20_000
	for name, singles := range map[string][3]int{"each beats the next": {0, 0, 1}, "each draws with the next": {0, 1, 0}} {
		var chain []Meeting
		for player := range players - 1 {
			chain = append(chain, Meeting{Players: [2]int{player, player + 1}, Singles: singles})
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		middle := List(players, chain, nil)[players/2].Placing
		runtime.ReadMemStats(&after)
		want := map[int]Placing{0: Apart, 1: TooMany}[singles[1]]
		if each := (after.TotalAlloc - before.TotalAlloc) / players; each > 2000 || middle != want {
			t.Errorf("%s: %d bytes a player, and the placing %v", name, each, middle)
		}
	}
}

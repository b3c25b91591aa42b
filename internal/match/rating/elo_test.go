package rating

import (
	"math"
	"math/rand/v2"
	"testing"
)

func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 0.005*math.Abs(want)) {
		t.Errorf("%s is %.4f, want %.4f", name, got, want)
	}
}

// The known answers here and below are those of fastchess.
func TestEstimate(t *testing.T) {
	ahead := Pairs{34, 54, 63, 64, 75}.Estimate()
	near(t, "Elo", ahead.Elo.Value, 55.58)
	near(t, "its margin", ahead.Elo.Margin, 27.65)
	near(t, "normalised Elo", ahead.Normalised.Value, 57.94)
	near(t, "its margin", ahead.Normalised.Margin, 28.28)
	behind := Pairs{332, 433, 498, 333, 334}.Estimate()
	near(t, "Elo", behind.Elo.Value, -8.64)
	near(t, "its margin", behind.Elo.Margin, 10.33)
	near(t, "superiority", behind.Superiority, 0.0505)
}

func TestLLR(t *testing.T) {
	for _, test := range []struct {
		pairs      Pairs
		elo0, elo1 float64
		normalised bool
		want       float64
		verdict    Verdict
	}{
		{Pairs{365, 16618, 36229, 16974, 390}, 0, 2, true, 2.25, Undecided},
		{Pairs{127, 4883, 10712, 5150, 104}, -1.75, 0.25, true, 3.01, AcceptH1},
		{Pairs{223, 9863, 21279, 10037, 246}, 0.5, 2.5, false, -3.07, AcceptH0},
	} {
		sprt := SPRT{test.elo0, test.elo1, 0.05, 0.05, test.normalised}
		near(t, "LLR", sprt.LLR(test.pairs), test.want)
		if got := sprt.Verdict(test.pairs); got != test.verdict {
			t.Errorf("%v: verdict %s, want %s", test.pairs, got, test.verdict)
		}
	}
}

func TestLLRIsFiniteForOneSidedResults(t *testing.T) {
	for _, bounds := range [][2]float64{{0, 5}, {-300, 300}, {0, 200}} {
		for _, normalised := range []bool{false, true} {
			sprt := SPRT{bounds[0], bounds[1], 0.05, 0.05, normalised}
			for result := range 5 {
				for _, count := range []int{0, 1, 1000, 1000000} {
					var pairs Pairs
					pairs[result] = count
					if ratio := sprt.LLR(pairs); math.IsNaN(ratio) || math.IsInf(ratio, 0) {
						t.Errorf("%+v of %v is %v", sprt, pairs, ratio)
					}
					if count == 1 && bounds[1] == 5 && sprt.Verdict(pairs) != Undecided {
						t.Errorf("%+v was decided by the one pair %v", sprt, pairs)
					}
				}
			}
		}
	}
}

func TestEqualPlayersRarelyPass(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sprt := SPRT{Elo0: 0, Elo1: 30, Alpha: 0.05, Beta: 0.05}
	results := []int{1, 2, 2, 2, 3}
	passed := 0
	for range 400 {
		var pairs Pairs
		for sprt.Verdict(pairs) == Undecided {
			pairs[results[random.IntN(len(results))]]++
		}
		if sprt.Verdict(pairs) == AcceptH1 {
			passed++
		}
	}
	if passed < 5 || passed > 35 {
		t.Errorf("%d of 400 tests passed, want about 20", passed)
	}
}

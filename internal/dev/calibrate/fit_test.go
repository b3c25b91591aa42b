package calibrate

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/core/odds"
)

func TestFitRecoversAKnownModel(t *testing.T) {
	truth := odds.Model{Margin: [3]float64{-0.4, -0.3, 0.1}, Steepness: [3]float64{1.7, 0.2, -0.2}}
	outcomes := tally{}
	for pieces := 4; pieces <= 24; pieces += 5 {
		for score := -200; score <= 200; score += 25 {
			c := truth.Estimate(score, pieces)
			outcomes[situation{score, pieces}] = [...]float64{board.Loss: c.Loss, board.Draw: c.Draw, board.Win: c.Win}
		}
	}
	model := fit(outcomes)
	for s := range outcomes {
		if got, want := model.Estimate(s.score, s.pieces), truth.Estimate(s.score, s.pieces); math.Abs(got.Win-want.Win) > 0.005 {
			t.Fatalf("%+v: got %+v, want %+v", s, got, want)
		}
	}
}

func TestOutcomesAgreeWithScores(t *testing.T) {
	player := engine.New()
	defer player.Close()
	if err := errors.Join(player.SetHashBytes(16<<10), player.SetOption("EndgamePath", "")); err != nil {
		t.Fatal(err)
	}
	agree, disagree := 0, 0
	for seed := range uint64(12) {
		samples, err := playGame(t.Context(), player, engine.Limits{Nodes: 500}, rand.New(rand.NewPCG(seed, 0)))
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range samples {
			switch {
			case s.outcome == board.Draw || max(s.score, -s.score) < 100:
			case s.score > 0 == (s.outcome == board.Win):
				agree++
			default:
				disagree++
			}
		}
	}
	if agree <= 3*disagree {
		t.Errorf("the side a man ahead won from %d positions and lost from %d", agree, disagree)
	}
}

package calibrate

import (
	"bytes"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/core/odds"
)

func TestFitRecoversAModel(t *testing.T) {
	truth, random := odds.Model{Margin: [8]float64{0.3, 0, 0, 0.3}, Steepness: [7]float64{1.2}}, rand.New(rand.NewPCG(1, 1))
	var cases []Case
	for range 1200 {
		evidence := odds.Evidence{Score: random.IntN(300) - 150, Pieces: 12, Nodes: 1000 << random.IntN(11)}
		c, chances, luck := Case{Value: board.Draw, Observations: []odds.Evidence{evidence}}, truth.Estimate(evidence), random.Float64()
		if luck < chances.Win {
			c.Value = board.Win
		} else if luck > 1-chances.Loss {
			c.Value = board.Loss
		}
		cases = append(cases, c)
	}
	model := fit(cases)
	for _, c := range cases {
		if got, want := model.Estimate(c.Observations[0]), truth.Estimate(c.Observations[0]); math.Abs(got.Win-want.Win) > 0.1 {
			t.Fatalf("%+v: fitted %+v, true %+v", c.Observations[0], got, want)
		}
	}
}

func TestGatheredCasesCanBeFitted(t *testing.T) {
	var cases bytes.Buffer
	if err := (Gathering{Seed: 1, Cases: 4, FewestPieces: 8, MostPieces: 20, Nodes: 500, Deep: 1 << 30}).Run(t.Context(), &cases); err != nil {
		t.Fatal(err)
	}
	var report strings.Builder
	if err := Check(bytes.NewReader(cases.Bytes()), &report); err != nil || !strings.Contains(report.String(), "played out") {
		t.Errorf("got %s, %v", &report, err)
	}
	if source, err := Fit(&cases); err != nil || !bytes.Contains(source, []byte("func Fitted() Model")) {
		t.Errorf("got %s, %v", source, err)
	}
	if _, err := Fit(strings.NewReader("{}\n{")); err == nil || !strings.Contains(err.Error(), "case 2") {
		t.Errorf("a cut file: got %v", err)
	}
}

package problem

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
)

func TestAProblemKeepsWithinTwentyTimesTheLimit(t *testing.T) {
	engines, overspent := newEngines(t), 0
	for _, input := range []string{
		"B:W30,32:B1,23",
		firstPosition,
		"W:WK10,K11,K18,K19,K27,K28:BK1,K2,K3,K4,K29,K30",
		`[FEN "B:WK29,K30,K31,K32:BK1,K2,K3,K4"] ` + strings.Repeat("1-5 29-25 2-6 30-26 5-1 25-29 6-2 26-30 ", 2) + "*",
	} {
		for _, nodes := range []uint64{200, 5000} {
			var out strings.Builder
			job := batch.Job{Inputs: batch.Files(nil), Stdin: strings.NewReader(input), Stdout: &out, Stderr: io.Discard}
			checker := Checker{Limits: engine.Limits{Nodes: nodes}, Format: JSON}
			var r problemRecord
			if err := job.Run(t.Context(), checker.Task(engines)); err != nil || json.Unmarshal([]byte(out.String()), &r) != nil {
				t.Fatalf("%s: %v: %s", input, err, &out)
			}
			if r.Nodes == 0 || r.Nodes > 20*nodes {
				t.Errorf("%s took %d nodes, with a limit of %d", input, r.Nodes, nodes)
			}
			if r.Overspent {
				overspent++
			}
		}
	}
	if overspent == 0 {
		t.Error("no problem reached the limit")
	}
}

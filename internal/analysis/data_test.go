//go:build integration

package analysis

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/engine"
)

func TestNoProofContradictsTheReferenceProbes(t *testing.T) {
	dir := os.Getenv("KELSO_DATA")
	if dir == "" {
		t.Fatal("set KELSO_DATA to the folder of reference data")
	}
	table, err := os.ReadFile(filepath.Join(dir, "endgame-probes.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	for _, solve := range []bool{false, true} {
		found := records(t, run(t, Request{Limits: engine.Limits{Nodes: 20_000}, Solve: solve, Format: JSON}, 2, string(table)))
		if len(found) != len(rows) {
			t.Fatalf("got %d records for %d positions", len(found), len(rows))
		}
		proofs := 0
		for i, r := range found {
			want := strings.Split(rows[i], "\t")[1]
			if r.Error != "" || r.Result != "" && r.Result != want || r.AtLeast != "" && want == "loss" || r.AtMost != "" && want == "win" {
				t.Errorf("solve %v: got %+v, want %s", solve, r, want)
			} else if r.Result != "" {
				proofs++
			}
		}
		if proofs < len(rows)/10 {
			t.Errorf("solve %v: only %d proofs to check", solve, proofs)
		}
	}
}

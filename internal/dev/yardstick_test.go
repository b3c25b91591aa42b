package main

import (
	"os"
	"strings"
	"testing"
)

func TestTheYardstickMixesNoRunsThatDiffer(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("cases.tsv", []byte("fen\tresult\nW:W19,27,31:B5,12,17\twin\nW:W18,26,30:B10,11,19\twin\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct{ args, want string }{
		{"run cases.tsv nodes --nodes 1000 --half 0", " right, "},
		{"run cases.tsv nodes --nodes 1000 --half 1", "2 cases: 2 right"},
		{"run cases.tsv nodes --nodes 2000", "nodes was begun with other settings"},
		{"run cases.tsv time --time 1s --half 0", " right, "},
		{"run cases.tsv time --time 1s --half 1", "2 cases: "},
		{"compare nodes time", "one counts time and the other nodes"},
		{"run cases.tsv other --half 2", "--half 0 or 1"},
		{"run cases.tsv other --time 1s --threads 0", "at least 1"},
	} {
		if got, _ := execute(t, newYardstickCommand(), "", strings.Fields(step.args)...); !strings.Contains(got, step.want) {
			t.Errorf("%s: got %q", step.args, got)
		}
	}
}

//go:build integration

package endgame_test

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/stats"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

// referenceRows returns the rows of a file of reference data, without its heading.
func referenceRows(t *testing.T, name string) [][]string {
	t.Helper()
	if os.Getenv("KELSO_DATA") == "" {
		t.Fatal("KELSO_DATA must name the folder of reference data")
	}
	file, err := os.Open(filepath.Join(os.Getenv("KELSO_DATA"), name))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func TestTalliesMatchAnIndependentSolver(t *testing.T) {
	rows := referenceRows(t, "endgame-slices.tsv")
	if len(rows) != 41 {
		t.Fatalf("%d splits, want 41", len(rows))
	}
	for _, row := range rows {
		var split index.Split
		var want [4]uint64
		if _, err := fmt.Sscan(strings.Join(row, " "), &split.Kings, &split.Men, &split.OtherKings, &split.OtherMen, &want[0], &want[1], &want[2], &want[3]); err != nil {
			t.Fatal(err)
		}
		s, err := stats.Of(store.Location{}, split)
		if got := [4]uint64{s.Positions, s.Wins, s.Losses, s.Draws}; err != nil || got != want {
			t.Errorf("%v: positions, wins, losses and draws are %v (%v), want %v", split, got, err, want)
		}
	}
}

// TestProbesMatchKingsrow covers the larger tables too when KELSO_TABLES names a folder that has them.
func TestProbesMatchKingsrow(t *testing.T) {
	dir := os.Getenv("KELSO_TABLES")
	tables := open(t, endgame.Config{Dir: dir})
	if dir != "" && tables.MaxPieces() < 6 {
		t.Fatalf("%s has no six-piece tables", dir)
	}
	prober, checked := tables.NewProber(), 0
	for _, row := range referenceRows(t, "endgame-probes.tsv") {
		if p := parse(t, row[0]); tables.Covers(p) {
			checked++
			if got := prober.Probe(p).String(); got != row[1] {
				t.Errorf("%v is a %s, want a %s", p, got, row[1])
			}
		}
	}
	if want := map[int]int{5: 90, 6: 164, 7: 204, 8: 234}[tables.MaxPieces()]; checked < want {
		t.Errorf("%d positions are in range, want %d", checked, want)
	}
}

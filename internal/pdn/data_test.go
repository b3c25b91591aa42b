//go:build integration

package pdn_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/pdn"
)

func dataFile(t testing.TB, name ...string) string {
	t.Helper()
	dir := os.Getenv("KELSO_DATA")
	if dir == "" {
		t.Fatal("set KELSO_DATA to the folder of reference data")
	}
	text, err := os.ReadFile(filepath.Join(dir, filepath.Join(name...)))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// dataTable returns the rows of a TSV file below its header.
func dataTable(t *testing.T, name ...string) (rows [][]string) {
	t.Helper()
	for line := range strings.Lines(dataFile(t, name...)) {
		rows = append(rows, strings.Split(strings.TrimRight(line, "\r\n"), "\t"))
	}
	if len(rows) < 2 {
		t.Fatalf("%v has no rows", name)
	}
	return rows[1:]
}

func TestCollections(t *testing.T) {
	finals, faults := map[string][]string{}, map[string][]string{}
	for _, row := range dataTable(t, "pdn", "final-positions.tsv") {
		finals[row[0]] = append(finals[row[0]], strings.Join(row[1:4], " "))
	}
	for _, row := range dataTable(t, "pdn", "faults.tsv") {
		faults[row[0]] = append(faults[row[0]], row[1]+" "+row[2])
	}
	for _, row := range dataTable(t, "pdn", "expected.tsv") {
		t.Run(row[0], func(t *testing.T) {
			games, refusals := readAll(dataFile(t, "pdn", row[0]))
			var gotFinals, gotFaults []string
			plies := 0
			for _, game := range games {
				plies += len(game.Main.Plies)
				if len(game.Main.Plies) > 0 { // problems have no row
					gotFinals = append(gotFinals, fmt.Sprint(game.Place.Game, len(game.Main.Plies), game.Final()))
				}
				checkRewrite(t, game)
			}
			for _, refusal := range refusals {
				gotFaults = append(gotFaults, fmt.Sprint(refusal.Game, refusal.Line))
			}
			if got, want := fmt.Sprint(len(games)+len(refusals), len(games), plies), strings.Join(row[2:5], " "); got != want {
				t.Errorf("games, legal games and plies: got %s, want %s", got, want)
			}
			if !slices.Equal(gotFaults, faults[row[0]]) {
				t.Errorf("faults: got %v, want games and lines %q", refusals, faults[row[0]])
			}
			if !slices.Equal(gotFinals, finals[row[0]]) {
				t.Error("the final positions differ")
			}
		})
	}
}

func TestCollectionsOfOtherGames(t *testing.T) {
	for _, row := range dataTable(t, "other-variants", "expected.tsv") {
		games, refusals := readAll(dataFile(t, "other-variants", row[0]))
		if len(games) > 0 || strconv.Itoa(len(refusals)) != row[4] {
			t.Errorf("%s: read %d games and refused %d, want all %s refused", row[0], len(games), len(refusals), row[4])
		}
		for _, refusal := range refusals {
			if !errors.Is(refusal, pdn.ErrOtherGame) {
				t.Errorf("%s: %v", row[0], refusal)
			}
		}
	}
}

const largestCollection = "acf_archive_converted.pdn"

func TestMemoryStaysFlat(t *testing.T) {
	text := dataFile(t, "pdn", largestCollection)
	copies := make([]io.Reader, 10)
	for i := range copies {
		copies[i] = strings.NewReader(text)
	}
	var live []uint64
	for game, refusal := range pdn.NewReader(io.MultiReader(copies...), "").All() {
		if refusal != nil {
			t.Fatal(refusal)
		}
		if game.Place.Game%9000 == 0 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			live = append(live, stats.HeapAlloc)
		}
	}
	if len(live) < 10 || slices.Max(live) > live[0]+256<<10 {
		t.Errorf("live bytes along the way: %v", live)
	}
}

func BenchmarkReadCollection(b *testing.B) {
	text := []byte(dataFile(b, "pdn", largestCollection))
	b.SetBytes(int64(len(text)))
	games := 0
	for b.Loop() {
		for _, refusal := range pdn.NewReader(bytes.NewReader(text), "").All() {
			if refusal != nil {
				b.Fatal(refusal)
			}
			games++
		}
	}
	b.ReportMetric(float64(games)/b.Elapsed().Seconds(), "games/s")
}

//go:build integration

package collection_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/collection"
)

// Run it with -cpu 1 for the speed of one core.
func BenchmarkSearchCollection(b *testing.B) {
	file, err := os.ReadFile(filepath.Join(os.Getenv("KELSO_DATA"), "pdn", "acf_archive_converted.pdn"))
	if err != nil {
		b.Fatalf("set KELSO_DATA to the folder of reference data: %v", err)
	}
	text := string(file)
	for _, c := range []struct {
		name  string
		task  func(*collection.Selection, bool) batch.Task
		query collection.Query
	}{
		{"find all", collection.Find, collection.Query{}},
		{"find position", collection.Find, collection.Query{FEN: "B:WK1,K2:BK30", Reversed: true}},
		{"explore", collection.Explore, collection.Query{Moves: "11-15 23-19"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				run(b, text, c.task, c.query, false, false)
			}
			b.ReportMetric(float64(b.N*strings.Count(text, "[Event "))/b.Elapsed().Seconds(), "games/s")
		})
	}
}

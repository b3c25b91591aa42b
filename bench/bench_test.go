package bench

import "testing"

func BenchmarkSearch(b *testing.B) {
	var total Result
	for b.Loop() {
		result, err := Run(b.Context(), Config{})
		if err != nil {
			b.Fatal(err)
		}
		total.Nodes += result.Nodes
		total.Elapsed += result.Elapsed
	}
	b.ReportMetric(float64(total.NodesPerSecond()), "nodes/s")
}

package bench

import "testing"

// CI also runs this with the portable kernels, which must visit the same nodes.
func TestSignature(t *testing.T) {
	depth, want := DefaultDepth, uint64(8939003)
	if testing.Short() {
		depth, want = 14, 103769
	}
	result, err := Run(t.Context(), Config{Depth: depth})
	if err != nil || result.Nodes != want {
		t.Errorf("depth %d took %d nodes, want %d (error %v); if the search was meant to change, see CONTRIBUTING.md",
			depth, result.Nodes, want, err)
	}
}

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

package embedded_test

import (
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/stats"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

func TestTablesAreCompleteAndSmall(t *testing.T) {
	var bytes, positions uint64
	for pieces := 2; pieces <= embedded.Pieces; pieces++ {
		summary, err := stats.Of(store.Location{}, index.Splits(pieces)...)
		if err != nil {
			t.Fatal(err)
		}
		bytes += summary.ValueBytes + summary.DistanceBytes
		positions += summary.Positions
	}
	if positions != 3488+196032+6209316+139450808 || bytes > 6e6 {
		t.Errorf("%d positions in %d bytes", positions, bytes)
	}
}

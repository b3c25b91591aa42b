package finding

import (
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/engine"
)

func TestTableFollowsTheTightestLimit(t *testing.T) {
	for limits, want := range map[engine.Limits]int{
		{Nodes: 1}:                            smallestTable,
		{Nodes: 100_000, MoveTime: time.Hour}: 1_600_000,
		{Nodes: 1 << 63}:                      largestTable,
		{Depth: 1 << 30}:                      largestTable,
		{Depth: 3, MoveTime: time.Hour}:       smallestTable,
	} {
		if got := HashBytes(limits, false); got != want {
			t.Errorf("%+v: got %d bytes, want %d", limits, got, want)
		}
	}
}

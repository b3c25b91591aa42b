package probe

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

func TestForwardSearchFindsTheStoredDistances(t *testing.T) {
	tables := store.New(store.Location{}, index.NewScope(5, false), 1<<24, nil)
	defer tables.Close()
	values, random := NewValues(tables), rand.New(rand.NewPCG(7, 8))
	distances, s := NewDistances(values), forwardSearch{values: values}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	longest, gaveUp := 0, 0
	for round := range 300 {
		p := index.Random([]index.Split{{Kings: 2, Men: 1, OtherKings: 2}, {Kings: 1, Men: 1, OtherKings: 3}, {Kings: 2, OtherKings: 2}}[round%3], random)
		want, decided := distances.Distance(t.Context(), p)
		if !decided {
			continue
		}
		won := values.Value(p) == board.Win
		got, ok := s.distance(t.Context(), p, won, 2000)
		if !ok {
			gaveUp++
			continue
		}
		// What was found once needs no more time.
		if again, remembered := s.distance(ended, p, won, 0); got != want || again != want || !remembered {
			t.Fatalf("%v has distance %d, and then %d (%v), want %d", p, got, again, remembered, want)
		}
		longest = max(longest, got)
	}
	if longest < 7 || gaveUp == 0 {
		t.Errorf("the longest distance found is %d, and %d were too long", longest, gaveUp)
	}
}

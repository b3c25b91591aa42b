package load

import "testing"

func TestALostOrChangedMoveIsNoticed(t *testing.T) {
	acknowledged := history{positions: []position{{""}, {"11-15"}, {"23-19"}}}
	for want, positions := range [][]position{
		{{""}, {"11-15"}, {"23-19"}, {"8-11"}},
		{{""}, {"11-15"}},
		{{""}, {"9-14"}, {"23-19"}},
	} {
		if got := acknowledged.missingFrom(game{Positions: positions}); got != want {
			t.Errorf("%v lacks %d moves, want %d", positions, got, want)
		}
	}
}

package club

import "testing"

// White's first move walks into a capture, where 32-28 would have kept a draw.
const thrownAway = `[FEN "W:WK32:BK23"] [Result "1-0"] 1... 32-27 2. 23x32 *`

func TestAnalysisOfEarlierAndFinalPositions(t *testing.T) {
	g := load(t, thrownAway)
	var last Analysis
	must(t, g.Analyse(t.Context(), Client{}, 1, func(a Analysis) { last = a }))
	if len(last.Lines) != 1 || last.Lines[0].PV[0] != "23x32" || last.Result != "win" || last.Chances.Win != 1 {
		t.Errorf("before the capture: %+v", last)
	}
	must(t, g.Analyse(t.Context(), Client{}, 2, func(a Analysis) { last = a }))
	if last.Lines == nil || len(last.Lines) != 0 || last.Result != "loss" {
		t.Errorf("at the end: %+v", last)
	}
}

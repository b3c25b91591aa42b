package club

import (
	"errors"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/analysis/review"
)

// White's first move walks into a capture, where 32-28 would have kept a draw.
const thrownAway = `[FEN "W:WK32:BK23"] [Result "1-0"] 1... 32-27 2. 23x32 *`

func reviewOf(t *testing.T, g *Game) map[int]review.Record {
	t.Helper()
	records := map[int]review.Record{}
	must(t, g.Review(t.Context(), Client{}, func(r review.Record) { records[r.Ply] = r }))
	return records
}

func TestReviewIsKeptUntilTheGameChanges(t *testing.T) {
	g := load(t, thrownAway)
	_, err := g.ReviewedPDN()
	wantError(t, err, "not been reviewed")

	for range 2 {
		records := reviewOf(t, g)
		if first := records[1]; len(records) != 2 || first.Mark != review.Blunder || !first.LosingMove || first.BestMove != "32-28" {
			t.Errorf("review %+v", records)
		}
		g.club.advisers.close() // the second round has no engine
	}
	text, err := g.ReviewedPDN()
	must(t, err)
	if !strings.Contains(text, "32-27??") || strings.Contains(g.PDN(), "??") {
		t.Errorf("reviewed:\n%splain:\n%s", text, g.PDN())
	}
	must(t, g.TakeBack(Command{Version: 1}))
	if see(g).Reviewed {
		t.Error("the review outlived its game")
	}
}

func TestReviewOfAChangedGameIsDropped(t *testing.T) {
	g := load(t, thrownAway)
	err := g.Review(t.Context(), Client{}, func(review.Record) { _ = g.TakeBack(Command{Version: 1}) })
	if !errors.Is(err, ErrStale) || see(g).Reviewed {
		t.Errorf("error %v, reviewed %v", err, see(g).Reviewed)
	}
}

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

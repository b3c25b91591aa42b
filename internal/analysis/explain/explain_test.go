package explain

import (
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/book/ballots"
)

func TestTitles(t *testing.T) {
	titles := ballots.NewTitles()
	for text, want := range map[string]string{
		"":                                 "",
		"10-15":                            "Kelso",
		"10-14 22-18 12-16":                "ballot 68, White Doctor",
		"12-16 22-18 10-14":                "ballot 68, White Doctor",
		"1. 11-15, 23-19 2.8-11 22-17 4-8": "ballot 126, Old Fourteenth",
		"W:W17,22-32:B1-4,6-13":            "ballot 1, Edinburgh",
		"W: W 17, 22-32 : B 1-4, 6-13":     "ballot 1, Edinburgh",
		"W:W21-32:B1-10,12,15 24-20":       "Ayrshire Lassie",
		"B: W 21-32: B 1-12 11-15 23-18":   "Cross",
		"B:WK32:BK1 1-5":                   "",
	} {
		game, err := ParseGame(text)
		if err != nil {
			t.Errorf("%q: %v", text, err)
		} else if got := titles.Of(game).String(); got != want {
			t.Errorf("%q is called %q, want %q", text, got, want)
		}
	}
}

func TestParseGameNamesTheFault(t *testing.T) {
	for text, complaint := range map[string]string{"11-15 11-16": "11-16", "B:W33:B1": "33", "kelso": "kelso"} {
		if _, err := ParseGame(text); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

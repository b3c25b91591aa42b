package match

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/match/client"
	"github.com/kelso-checkers/kelso/internal/match/rating"
)

// tallyOf counts games in which A got these half-points against B, last game first.
func tallyOf(halfPoints ...int) *Tally {
	tally := newTally()
	for i, points := range slices.Backward(halfPoints) {
		result := Result{Number: i + 1, Names: [2]string{"A", "B"}, Outcome: board.Loss + board.Value(points), Ending: endNoMoves}
		if i%2 == 1 {
			result.Names, result.Outcome = [2]string{"B", "A"}, result.Outcome.Opposite()
		}
		tally.add(result)
	}
	return tally
}

func TestSummaries(t *testing.T) {
	var known []int
	for total, count := range (rating.Pairs{34, 54, 63, 64, 75}) {
		known = append(known, slices.Repeat([]int{total / 2, total - total/2}, count)...)
	}
	sprt := &rating.SPRT{Elo1: 5, Alpha: 0.05, Beta: 0.05}
	for _, test := range []struct {
		halfPoints []int
		text, json string
	}{
		{known, "Elo of A: +55.6 ± 27.7 (95%)", `"pairs":[34,54,63,64,75],"elo":55.57`},
		{nil, "No games", `{"games":0,`},
		{[]int{2}, "no pair of games is complete", `"wins":1,"losses":0,"draws":0,"pairs":[0,0,0,0,0],"elo":null`},
		{[]int{2, 1}, "+190.8, with no margin", `"elo":190.8`},
		{[]int{1, 1, 1, 1}, "A vs B: +0 -0 =4 in 4 games (50.0%)", `"elo":0,"elo_margin":0,"nelo":null`},
		{[]int{2, 2, 2, 2}, "too high to measure", `"elo":null,"elo_margin":null`},
		{[]int{0, 0}, "too low to measure", `"losses":2`},
		{[]int{2, 2, 2, 0}, "too few pairs for a margin", `"pairs":[0,0,1,0,1]`},
	} {
		tally := tallyOf(test.halfPoints...)
		text := strings.Join(strings.Fields(tally.Summary(Questions{SPRT: sprt})+tally.headline()+tally.testProgress(sprt)), " ")
		if !strings.Contains(text, test.text) || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Errorf("want %q in: %s", test.text, text)
		}
		if encoded, err := json.Marshal(tally.SummaryJSON(Questions{SPRT: sprt})); err != nil || !bytes.Contains(encoded, []byte(test.json)) {
			t.Errorf("want %s in: %s, %v", test.json, encoded, err)
		}
	}
}

func TestSchedule(t *testing.T) {
	config := mockConfig(t, "", "", "")
	list := func() (games []string) {
		for f := range config.fixtures() {
			games = append(games, fmt.Sprintf("%d:%c%c@%d", f.number, 'A'+f.engines[0], 'A'+f.engines[1], f.opening.Number))
		}
		return games
	}
	config.Games = 3
	if got, want := fmt.Sprint(list()), "[1:AB@1 2:BA@1 3:AC@1 4:CA@1 5:BC@1 6:CB@1 7:AB@2 9:AC@2 11:BC@2]"; got != want {
		t.Errorf("round robin %s, want %s", got, want)
	}
	config.Gauntlet, config.Games = true, 2
	if got, want := fmt.Sprint(list()), "[1:AB@1 2:BA@1 3:AC@1 4:CA@1]"; got != want {
		t.Errorf("gauntlet %s, want %s", got, want)
	}
}

func TestNamesAreDistinct(t *testing.T) {
	engines, err := Engines(make([]client.Spec, 3), client.Limit{})
	if err != nil || engines[1].Name != engines[0].Name+"-2" || engines[2].Name != engines[0].Name+"-3" {
		t.Errorf("got %v, %v", engines, err)
	}
}

func TestReport(t *testing.T) {
	sample := readText(t, "testdata/v1.pdn")
	const stranger = "[Black %q]\n[White %q]\n[Result %q]\n1. 11-15 *\n\n"
	for name, test := range map[string]struct{ text, summary, message string }{
		"the stored sample": {sample, "new vs old: +1 -0 =1", ""},
		"a torn end":        {sample[:len(sample)-9], "in 1 game ", "not completely written"},
		"other limits":      {sample + withOther(sample, "limits"), "in 2 games", "other limits"},
		"other openings":    {sample + withOther(sample, "openings"), "Pairs: [0 0 0 2 0]", ""},
		"another build":     {sample + withOther(withOther(sample, "openings"), "builds"), "in 4 games", "different builds"},
		"another program": {
			fmt.Sprintf(strings.Repeat(stranger, 4), "x", "y", "1-0", "x", "y", "0-1", "y", "x", "1-0", "x", "y", "*"),
			"x vs y: +1 -2 =0 in 3 games (33.3%) Elo of x: too low", "game 4: it has no result",
		},
	} {
		var messages bytes.Buffer
		report := testReport(&messages)
		report.OneMatch = true
		tally, err := report.Summarise(t.Context(), []string{writeText(t, t.TempDir()+"/games.pdn", test.text)})
		if err != nil {
			t.Fatal(err)
		}
		summary := strings.Join(strings.Fields(tally.Summary(Questions{})), " ")
		if !strings.Contains(summary, test.summary) || !strings.Contains(messages.String(), test.message) || test.message == "" && messages.Len() > 0 {
			t.Errorf("%s: %s\n%s", name, summary, messages.String())
		}
	}
}

// withOther changes one digest in each game's MatchID.
func withOther(record, digest string) string {
	return regexp.MustCompile(digest+`=\w+`).ReplaceAllString(record, digest+"=00000001")
}

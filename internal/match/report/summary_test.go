package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/match/rating"
	"github.com/kelso-checkers/kelso/internal/match/record"
)

// tallyOf counts games in which A got these half-points against B, last game first.
func tallyOf(halfPoints ...int) *Tally {
	tally := NewTally()
	for i, points := range slices.Backward(halfPoints) {
		result := record.Result{Number: i + 1, Names: [2]string{"A", "B"}, Outcome: board.Loss + board.Value(points), Ending: record.NoMoves}
		if i%2 == 1 {
			result.Names, result.Outcome = [2]string{"B", "A"}, result.Outcome.Opposite()
		}
		tally.Add(result)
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
		text := strings.Join(strings.Fields(tally.text(Questions{SPRT: sprt})+tally.Progress(sprt, false)), " ")
		if !strings.Contains(text, test.text) || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Errorf("want %q in: %s", test.text, text)
		}
		if encoded, err := json.Marshal(tally.json(Questions{SPRT: sprt})); err != nil || !bytes.Contains(encoded, []byte(test.json)) {
			t.Errorf("want %s in: %s, %v", test.json, encoded, err)
		}
	}
}

func TestReport(t *testing.T) {
	stored, err := os.ReadFile("../record/testdata/v1.pdn")
	if err != nil {
		t.Fatal(err)
	}
	sample := string(stored)
	const stranger = "[Black %q]\n[White %q]\n[Result %q]\n1. 11-15 *\n\n"
	for name, test := range map[string]struct{ text, summary, message string }{
		"the stored sample": {sample, "new vs old: +1 -0 =1", ""},
		"an empty file":     {"", "No games", "holds no game"},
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
		tally, err := (&pool{Job: Job{Names: inFiles(t, test.text), Out: "merged", Stderr: &messages}}).read(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		summary := strings.Join(strings.Fields(tally.text(Questions{})), " ")
		if !strings.Contains(summary, test.summary) || !strings.Contains(messages.String(), test.message) || test.message == "" && messages.Len() > 0 {
			t.Errorf("%s: %s\n%s", name, summary, messages.String())
		}
	}
}

// withOther changes one digest in each game's MatchID.
func withOther(record, digest string) string {
	return regexp.MustCompile(digest+`=\w+`).ReplaceAllString(record, digest+"=00000001")
}

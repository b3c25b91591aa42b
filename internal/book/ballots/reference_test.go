//go:build integration

package ballots

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func referenceLines(t *testing.T, name string) []string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(os.Getenv("KELSO_DATA"), name))
	if err != nil {
		t.Fatalf("KELSO_DATA must name the folder of reference data: %v", err)
	}
	return strings.Split(strings.TrimSpace(string(text)), "\n")
}

func TestThreeMoveIsTheFederationsDeck(t *testing.T) {
	var got, want []string
	for _, line := range referenceLines(t, "ballots-3move.tsv")[1:] {
		want = append(want, strings.ReplaceAll(line, "\t", " "))
	}
	standings := map[Standing]string{AcrossTheBoard: "crossboard", MailPlay: "mailplay", Barred: "barred"}
	for _, ballot := range Ballots() {
		got = append(got, fmt.Sprintf("%d %v %s %v", ballot.Number, ballot.Opening, standings[ballot.Standing], ballot.Position()))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestElevenManHoldsEveryPlayableOpening(t *testing.T) {
	generated := make(map[string]bool)
	for _, opening := range ElevenMan() {
		generated[opening.Position().String()] = true
	}
	for _, fen := range referenceLines(t, "ballots-11man-playable.fen") {
		if !generated[fen] {
			t.Errorf("%s is missing", fen)
		}
	}
}

// The reference is another program's opinion, so some disagreement is expected.
func TestPlayableOpeningsAreMostlyTheReferences(t *testing.T) {
	reference, ours, both := referenceLines(t, "ballots-11man-playable.fen"), ElevenManPlayable(), 0
	for _, opening := range ours {
		if slices.Contains(reference, opening.Position().String()) {
			both++
		}
	}
	t.Logf("playable for both %d, only for us %d, only for the reference %d", both, len(ours)-both, len(reference)-both)
	if disagreements := len(ours) + len(reference) - 2*both; disagreements > len(ElevenMan())/20 {
		t.Errorf("the lists disagree on %d openings", disagreements)
	}
}

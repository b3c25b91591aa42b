//go:build integration && eightpieces

package endgame_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

// TestCountsMatchRegicide needs the tables of four against four in KELSO_TABLES.
func TestCountsMatchRegicide(t *testing.T) {
	rows := referenceRows(t, "endgame-4v4-counts.tsv")
	if len(rows) != 15 {
		t.Fatalf("%d pairs of splits, want 15", len(rows))
	}
	for _, row := range rows {
		var splits []index.Split
		for name := range strings.SplitSeq(row[0], "+") {
			var s index.Split
			if _, err := fmt.Sscanf(name, "%dk%dm-%dk%dm", &s.Kings, &s.Men, &s.OtherKings, &s.OtherMen); err != nil {
				t.Fatal(err)
			}
			splits = append(splits, s)
		}
		s, err := store.Location{Dir: os.Getenv("KELSO_TABLES")}.Summarize(splits...)
		if got, want := fmt.Sprint(s.Quiet.Wins, s.Quiet.Draws, s.Quiet.Losses), strings.Join(row[1:], " "); err != nil || got != want {
			t.Errorf("%s: the wins, draws and losses without a capture are %s (%v), want %s", row[0], got, err, want)
		}
	}
}

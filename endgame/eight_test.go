//go:build integration && eightpieces

package endgame_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// TestCountsMatchRegicide needs the tables of four against four in KELSO_TABLES.
func TestCountsMatchRegicide(t *testing.T) {
	rows := referenceRows(t, "endgame-4v4-counts.tsv")
	if len(rows) != 15 {
		t.Fatalf("%d pairs of splits, want 15", len(rows))
	}
	for _, row := range rows {
		var quiet tablefile.Tally
		for name := range strings.SplitSeq(row[0], "+") {
			var s index.Split
			if _, err := fmt.Sscanf(name, "%dk%dm-%dk%dm", &s.Kings, &s.Men, &s.OtherKings, &s.OtherMen); err != nil {
				t.Fatal(err)
			}
			file, err := store.Location{Dir: os.Getenv("KELSO_TABLES")}.Open(tablefile.ID{Split: s})
			if err != nil {
				t.Fatal(err)
			}
			file.Close()
			quiet.Add(file.Quiet)
		}
		if got, want := fmt.Sprint(quiet.Wins, quiet.Draws, quiet.Losses), strings.Join(row[1:], " "); got != want {
			t.Errorf("%s: the wins, draws and losses without a capture are %s, want %s", row[0], got, want)
		}
	}
}

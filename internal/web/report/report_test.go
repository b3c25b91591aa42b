package report

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/review"
	"github.com/kelso-checkers/kelso/internal/analysis/summary"
	"github.com/kelso-checkers/kelso/internal/pdn"
)

const (
	markup = `</script><img id=injected src=x><!--`
	games  = `[Black "` + markup + `"] [White "Ann"] [FEN "W:W19,27,31:B5,12,17"]
19-16! {First paragraph.

Second paragraph.} (27-23?! 5-9 {` + markup + `}) 12x19 27-24 19x28 1-0

[Event "Faulty"] 11-20 *

[Event "A problem"] [FEN "W:W18,26,30:B10,11,19"] 0-1
`
)

// writePage annotates games, which it reads from a folder named "private", and returns the page's file.
func writePage(t *testing.T) string {
	t.Helper()
	folder := filepath.Join(t.TempDir(), "private")
	input := filepath.Join(folder, "games.pdn")
	if err := os.Mkdir(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(input, []byte(games), 0o644); err != nil {
		t.Fatal(err)
	}
	e := engine.New()
	defer e.Close()
	task, err := Task(analysis.Engines{e}, review.Settings{Limits: engine.Limits{Nodes: 5000}})
	if err != nil {
		t.Fatal(err)
	}
	job := batch.Job{Inputs: batch.Files([]string{input}), Out: filepath.Join(folder, "page.html"), Stderr: io.Discard}
	if job.Run(t.Context(), task) == nil {
		t.Fatal("the faulty game was not refused")
	}
	return job.Out
}

func TestPageHoldsNoFolderAndNoMarkupFromTheGames(t *testing.T) {
	page, err := os.ReadFile(writePage(t))
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{`"games.pdn:6: game 2: `: true, "private": false, "<img": false} {
		if got := strings.Contains(string(page), text); got != want {
			t.Errorf("the page holds %q: got %v, want %v", text, got, want)
		}
	}
}

func TestSummaryHoldsNoFolderAndNoMarkupFromTheGames(t *testing.T) {
	position, _ := board.ParseFEN("W:W27,31:B5,17,19")
	at := summary.Occasion{Place: pdn.Place{File: filepath.Join("private", "games.pdn"), Line: 6}, Number: 2, Opponent: markup}
	page, err := Summary(summary.Summary{Names: []string{markup, markup}, Repeated: []summary.Trouble{{
		Position: position, Times: 2, BestMove: "27-23", BestPV: []string{"27-23"},
		Mistakes: []summary.Mistake{{Refuted: summary.Refuted{Move: "27-24", Refutation: []string{"19x28"}}, Games: []summary.Occasion{at}}},
	}}})
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{"games.pdn:6, move 2": true, "Better is 27-23.": true, "<svg": true, "private": false, "<img": false} {
		if got := strings.Contains(string(page), text); got != want {
			t.Errorf("the page holds %q: got %v, want %v", text, got, want)
		}
	}
}

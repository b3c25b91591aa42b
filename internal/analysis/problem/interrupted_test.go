package problem

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

func TestAnInterruptedCheckGivesWhatItHas(t *testing.T) {
	start, err := board.ParseFEN("B:WK32:BK1")
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for format, want := range map[Format]string{Text: "Interrupted after", JSON: `"interrupted":true`, PDN: "check: Interrupted after"} {
		item := batch.Item{Game: &pdn.Game{Start: start}, Bar: &progress.Bar{}, Outcome: &batch.Outcome{}}
		checker := Checker{Limits: engine.Limits{MoveTime: time.Hour}, Format: format}
		output, err := checker.Task(newEngines(t)).Work(ctx, item)
		if err != nil || !strings.Contains(string(output), want) || !strings.Contains(string(output), start.String()) {
			t.Errorf("got %v and %s, want %s", err, output, want)
		}
	}
}

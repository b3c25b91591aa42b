package study

import (
	"io"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/analysis"
	"github.com/kelso-checkers/kelso/internal/analysis/batch"
	"github.com/kelso-checkers/kelso/internal/analysis/puzzle"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web/study/tree"
)

func TestPuzzlesFromGamesCanBeSolved(t *testing.T) {
	const positions = `W:W17,18,19:B9,10,23 a proven win
W:WK4,30:B18,K31 a proven draw
W:W18,19,21,22,25-32:B1-7,9-12,20 an estimated win
W:W5,K6,K7,10:B1,3,K15,K17 an estimated draw
`
	e, err := newEngine()
	if err != nil {
		t.Fatal(err)
	}
	defer e.Close()
	var out strings.Builder
	job, maker := batch.Job{Inputs: batch.Files(nil), Stdin: strings.NewReader(positions), Stdout: &out, Stderr: io.Discard}, puzzle.Maker{Limits: engine.Limits{Nodes: 500}}
	if err := job.Run(t.Context(), maker.Task(analysis.Engines{e})); err != nil || maker.Count() != 4 {
		t.Fatalf("got %v and:\n%s", err, &out)
	}
	for record := range pdn.NewReader(strings.NewReader(out.String()), "").All() {
		task, isProblem := tree.ProblemOf(record)
		for _, nodes := range []uint64{1, 5000} { // a busy server does not see the stroke
			e.NewGame()
			if got := playSolution(t, defender{task, record, e, engine.Limits{Nodes: nodes}}); !isProblem || got.state != solved {
				t.Errorf("with %d nodes, got %+v for:\n%v", nodes, got, record)
			}
		}
	}
}

// playSolution plays the student's side of the record, for as long as the defence keeps to it.
func playSolution(t *testing.T, d defender) (got outcome) {
	played := board.NewGame(d.record.Start)
	for m, more := d.recordedReply(played); more && got.state != solved; m, more = d.recordedReply(played) {
		err := played.Play(m)
		if err == nil {
			got, err = d.answer(t.Context(), played)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return got
}

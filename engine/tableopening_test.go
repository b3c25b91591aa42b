package engine

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/search"
)

func TestABookFileAnswersWhileTheDriverOpens(t *testing.T) {
	ending, _ := board.ParseFEN("W:W19,27,31:B5,12")
	for p, want := range map[board.Position]bool{board.Start(): true, ending: false} {
		contents := bookfile.Contents{Entries: []bookfile.Entry{{Position: p, Moves: []bookfile.Move{{Move: p.Moves()[0], Basis: bookfile.Chosen}}}}}
		path := filepath.Join(t.TempDir(), "own.book")
		if err := os.WriteFile(path, contents.Encode(), 0o600); err != nil {
			t.Fatal(err)
		}
		e := newSmallEngine(t)
		setOption(t, e, "BookFile", path)
		e.Prepare()
		e.resources.opening = &tableOpening{make(chan struct{}), endgame.Open(endgame.Config{})}
		if result := ask(t, e, Request{Game: board.NewGame(p), Limits: Limits{Depth: 2, MoveTime: time.Millisecond}}); fromBook(result) != want {
			t.Errorf("%v: got %+v", p, result)
		}
	}
}

func TestOnlyAMoveInAGameDoesNotWaitForTheDriver(t *testing.T) {
	const opening = time.Minute
	for name, test := range map[string]struct {
		job          search.Request
		stopAfter    time.Duration
		waited, left time.Duration
	}{
		"a quick move":      {search.Request{Limits: Limits{MoveTime: time.Second}}, time.Hour, time.Second / 2, time.Second / 2},
		"a slow move":       {search.Request{Limits: Limits{MoveTime: 5 * time.Minute}}, time.Hour, opening, 4 * time.Minute},
		"analysis":          {search.Request{Limits: Limits{MoveTime: time.Second}, Analysis: true}, time.Hour, opening, time.Second},
		"a limit of nodes":  {search.Request{Limits: Limits{Nodes: 1}}, time.Hour, opening, 0},
		"analysis, stopped": {search.Request{Analysis: true}, time.Second, time.Second, 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			o, start := &tableOpening{done: make(chan struct{})}, time.Now()
			defer time.AfterFunc(opening, func() { close(o.done) }).Stop()
			ctx, cancel := context.WithTimeout(t.Context(), test.stopAfter)
			defer cancel()
			open := o.await(ctx, &test.job)
			if waited := time.Since(start); waited != test.waited || open != (waited == opening) || test.job.Limits.MoveTime != test.left {
				t.Errorf("%s: got %v after %v, with %v left", name, open, waited, test.job.Limits.MoveTime)
			}
		})
	}
}

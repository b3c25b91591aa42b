package build

import (
	"context"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

// The clock is synctest's, so the hours take no time.
func TestTheFileNeverLacksASearchThatEndedAMinuteAgo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "test.book")
	synctest.Test(t, func(t *testing.T) {
		var files guard.Guard
		defer files.Close()
		draft, err := OpenDraft(&files, path)
		if err != nil {
			t.Fatal(err)
		}
		var round []Wanted
		for _, m := range board.Start().Moves() {
			round = append(round, Wanted{Position: board.Start().Play(m)})
		}
		var checks sync.WaitGroup
		taking := func(duration time.Duration) Searcher {
			return func(_ context.Context, p board.Position) bookfile.Entry {
				time.Sleep(duration)
				checks.Go(func() {
					time.Sleep(time.Minute)
					if saved, err := bookfile.Load(path); err != nil || saved.Find(p) == nil {
						t.Errorf("%v was not saved within a minute (%v)", p, err)
					}
				})
				return bookfile.Entry{Position: p, Moves: []bookfile.Move{{Move: p.Moves()[0], Basis: bookfile.Chosen}}}
			}
		}
		next := func() (wanted []Wanted) {
			wanted, round = round, nil
			return wanted
		}
		searched, err := draft.Grow(t.Context(), Work{Searchers: []Searcher{taking(time.Hour), taking(97 * time.Second)}, Next: next})
		if checks.Wait(); searched != 7 || err != nil {
			t.Errorf("searched %d (%v)", searched, err)
		}
	})
}

// shuffle makes up the four positions in which two kings step out and back. Each
// side may also move a man, for the score that is given in the order of the positions.
func shuffle(t *testing.T, exits [4]int16) (entries []bookfile.Entry) {
	p, err := board.ParseFEN("B:WK32,30:BK1,3")
	if err != nil {
		t.Fatal(err)
	}
	for i, texts := range [][2]string{{"1-5", "3-7"}, {"32-28", "30-26"}, {"5-1", "3-7"}, {"28-32", "30-26"}} {
		step, _ := p.ParseMove(texts[0])
		exit, _ := p.ParseMove(texts[1])
		entries = append(entries, bookfile.Entry{Position: p, Moves: []bookfile.Move{
			{Move: step, Score: 77, Value: 77, Basis: bookfile.Scored | bookfile.Chosen},
			{Move: exit, Score: exits[i], Value: exits[i], Basis: bookfile.Scored},
		}})
		p = p.Play(step)
	}
	return entries
}

func TestValuesGoThroughKingStepsAndACycleIsADraw(t *testing.T) {
	for _, test := range []struct {
		exits [4]int16
		best  []string
		value int16
	}{
		{[4]int16{-9, -80, -9, -80}, []string{"1-5", "32-28", "5-1", "28-32"}, 0},
		// Black must take the way out, though going round has the same value.
		{[4]int16{-9, -80, 50, -80}, []string{"1-5", "32-28", "3-7", "28-32"}, 50},
		{[4]int16{-9, -20, 50, -80}, []string{"1-5", "30-26", "3-7", "28-32"}, 20},
	} {
		entries := shuffle(t, test.exits)
		g := newGraph(entries)
		var best []string
		for _, e := range entries {
			best = append(best, g.find(e.Position).Moves[0].Move.String())
		}
		if value := g.find(entries[0].Position).Value(); value != test.value || !slices.Equal(best, test.best) {
			t.Errorf("with exits %v: got %d by %v, want %d by %v", test.exits, value, best, test.value, test.best)
		}
	}
}

func TestAnEstimateDoesNotOverruleAProof(t *testing.T) {
	proven := searched(t, "", "11-15", 0, "9-13", -5)
	proven.Nodes = bookfile.Proven
	g := newGraph([]bookfile.Entry{proven, searched(t, "9-13", "22-18", -30)})
	if got := g.find(board.Start()).Moves[0]; got != proven.Moves[0] {
		t.Errorf("got %+v", got)
	}
}

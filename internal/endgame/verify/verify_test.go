package verify

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/probe"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tabletest"
	"github.com/kelso-checkers/kelso/internal/system/progress"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEmbeddedTablesAreSound(t *testing.T) {
	job := Job{Scope: index.NewScope(embedded.Pieces, false), Threads: 2, Sample: 5000}
	var out strings.Builder
	if err := job.Run(t.Context(), &out, &out); err != nil || !strings.Contains(out.String(), "All 5000 random positions agree") {
		t.Errorf("%s(%v)", &out, err)
	}
	job, want := Job{Scope: job.Scope.UpTo(4), Threads: 2}, "All 6209316 positions of 4 pieces agree"
	if testing.Short() {
		job.Scope, want = job.Scope.UpTo(3), "All 196032 positions of 3 pieces agree"
	}
	if err := job.Run(t.Context(), &out, &out); err != nil || !strings.Contains(out.String(), want) {
		t.Errorf("%s(%v), want %q", &out, err, want)
	}
}

// copyWith returns a copy of the embedded tables in which one split, sound checksums and all, is won but for some changes.
func copyWith(t *testing.T, split index.Split, changes []tabletest.Change) store.Location {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, embedded.Folder().Files))
	tabletest.Write(t, dir, split, changes...)
	return store.Location{Dir: dir, NoEmbedded: true}
}

// truth returns the changes that give a split its real values.
func truth(split index.Split) (changes []tabletest.Change) {
	tables := store.New(store.Location{}, index.NewScope(split.Pieces(), false), cacheBytes, nil)
	defer tables.Close()
	values := probe.NewValues(tables)
	for p := range split.Grid().Positions() {
		if value := values.Value(p); value != board.Win || changes == nil {
			changes = append(changes, tabletest.Change{Position: p, Value: value})
		}
	}
	return changes
}

func TestWrongContentsAreFound(t *testing.T) {
	wrong := must(board.ParseFEN("B:WK2:BK17"))
	two, four := index.SplitOf(wrong), index.Split{Kings: 3, OtherKings: 1}
	oneWrong := copyWith(t, two, slices.DeleteFunc(truth(two), func(c tabletest.Change) bool { return c.Position == wrong }))
	allNear := copyWith(t, four, truth(four))
	for _, c := range []struct {
		where        store.Location
		split        index.Split
		whole, drawn string
	}{
		{oneWrong, two, "1k0m-1k0m.wld: B:WK2:BK17 is stored as a win, but its moves give a draw", "B:WK2:BK17 is stored as a win"},
		{copyWith(t, two, truth(two)), two, "not what its header says", ""},
		{allNear, four, "3k0m-1k0m.dist: B:WK4:BK1,K2,K3 is stored as 1 plies", "is stored as 1 plies, but its moves give"},
	} {
		scope := index.NewScope(c.split.Pieces(), false)
		tables := store.New(c.where, scope, cacheBytes, nil)
		err := (&splitChecker{checker: newChecker(c.where, tables), split: c.split}).check(t.Context(), &progress.Bar{})
		if tables.Close(); err == nil || !strings.Contains(err.Error(), c.whole) {
			t.Errorf("got %v, want %q", err, c.whole)
		}
		if c.drawn == "" {
			continue
		}
		// The sample ends at the first fault, long before this many.
		if err := (Job{Where: c.where, Scope: scope, Threads: 1, Sample: 1e7}).Run(t.Context(), io.Discard, io.Discard); err == nil || !strings.Contains(err.Error(), c.drawn) {
			t.Errorf("a sample gave %v, want %q", err, c.drawn)
		}
	}
}

package verify

import (
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/probe"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tabletest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEmbeddedTablesAreSound(t *testing.T) {
	all := index.NewScope(embedded.Pieces, false)
	if faults := Checksums(store.Location{}, all); faults != nil {
		t.Error(faults)
	}
	var checked atomic.Int64
	if err := Sample(t.Context(), store.Location{}, all, 5000, 2, func(more int64) { checked.Add(more) }); err != nil || checked.Load() != 5000 {
		t.Errorf("%d positions sampled (%v)", checked.Load(), err)
	}
	counts := map[int]uint64{2: 3488, 3: 196032, 4: 6209316}
	if testing.Short() {
		delete(counts, 4)
	}
	for pieces, want := range counts {
		tally, err := Contents(t.Context(), store.Location{}, all.UpTo(pieces), 2, func(uint64) {})
		if err != nil || tally.Positions() != want {
			t.Errorf("%d positions of %d pieces (%v), want %d", tally.Positions(), pieces, err, want)
		}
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
		err := (&splitChecker{checker: newChecker(c.where, tables), split: c.split}).check(t.Context(), func(uint64) {})
		if tables.Close(); err == nil || !strings.Contains(err.Error(), c.whole) {
			t.Errorf("got %v, want %q", err, c.whole)
		}
		if c.drawn == "" {
			continue
		}
		// The sample ends at the first fault, long before this many.
		if err := Sample(t.Context(), c.where, scope, 1e7, 1, func(int64) {}); err == nil || !strings.Contains(err.Error(), c.drawn) {
			t.Errorf("a sample gave %v, want %q", err, c.drawn)
		}
	}
}

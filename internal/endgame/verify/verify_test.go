package verify

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/atomicfile"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// copyWith returns a copy of the embedded tables with one replaced, sound checksums and all.
func copyWith(t *testing.T, table *tablefile.Table) store.Location {
	dir := t.TempDir()
	must(0, os.CopyFS(dir, embedded.Folder().Files))
	must(0, atomicfile.Write(filepath.Join(dir, table.ID.FileName()), table.Write))
	return store.Location{Dir: dir, NoEmbedded: true}
}

func TestEmbeddedTablesAreSound(t *testing.T) {
	for pieces := 2; pieces <= embedded.Pieces; pieces++ {
		if faults := Checksums(store.Location{}, pieces); faults != nil {
			t.Error(faults)
		}
	}
	counts := map[int]uint64{2: 3488, 3: 196032, 4: 6209316}
	if testing.Short() {
		delete(counts, 4)
	}
	for pieces, want := range counts {
		tally, err := Contents(t.Context(), store.Location{}, pieces, 2, func(uint64) {})
		if err != nil || tally.Positions() != want {
			t.Errorf("%d positions of %d pieces (%v), want %d", tally.Positions(), pieces, err, want)
		}
	}
}

func TestWrongContentsAreFound(t *testing.T) {
	split, wrong := index.Of(must(board.ParseFEN("B:WK2:BK17")))
	file := must(store.Location{}.Open(tablefile.ID{Kind: tablefile.Values, Split: split}))
	defer file.Close()
	sound := *must(file.Values(0))
	altered := sound
	altered.Set(wrong, board.Win)

	four := index.Split{Kings: 1, OtherKings: 3}
	for _, c := range []struct {
		table *tablefile.Table
		want  string
	}{
		{must(tablefile.PackValues(t.Context(), split, file.Tally, []tablefile.Block{altered}, 1)), "B:WK2:BK17 is stored as a win, but its moves give a draw"},
		{must(tablefile.PackValues(t.Context(), split, tablefile.Tally{}, []tablefile.Block{sound}, 1)), "not what its header says"},
		{must(tablefile.PackDistances(t.Context(), four.Mirror(), tablefile.Tally{}, make([]uint8, four.Size()), 1)), "stored as 0 plies"},
	} {
		pieces := c.table.ID.Split.Pieces()
		if pieces == 4 && testing.Short() {
			continue
		}
		_, err := Contents(t.Context(), copyWith(t, c.table), pieces, 1, func(uint64) {})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

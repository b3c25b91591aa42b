package endgame_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/atomicfile"
)

// mockSixPieces returns a folder with every six-piece file, all empty but the
// one that holds p as a win, and that file's path.
func mockSixPieces(t *testing.T, p board.Position) (dir, path string) {
	t.Helper()
	dir = t.TempDir()
	for _, id := range tablefile.TablesOf(index.Splits(6)...) {
		if err := os.WriteFile(filepath.Join(dir, id.FileName()), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	split, place := index.Of(p)
	blocks := make([]tablefile.Block, tablefile.Blocks(split.Size()))
	blocks[place/tablefile.BlockPlaces].Set(place, board.Win)
	blocks[place/tablefile.BlockPlaces].Set(place^1, board.Draw)
	table, err := tablefile.PackValues(t.Context(), split, tablefile.Tally{}, blocks, 1)
	if err != nil {
		t.Fatal(err)
	}
	path = filepath.Join(dir, table.ID.FileName())
	if err := atomicfile.Write(path, table.Write); err != nil {
		t.Fatal(err)
	}
	return dir, path
}

func rewrite(path string, change func([]byte) []byte) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, change(data), 0o644)
}

func TestTablesOnDiskAreUsed(t *testing.T) {
	six := parse(t, "B:W32:B1-5")
	dir, _ := mockSixPieces(t, six)
	tables := open(t, endgame.Config{Dir: dir})
	if got := tables.NewProber().Probe(six); got != board.Win || tables.MaxPieces() != 6 {
		t.Errorf("got %v with tables of %d pieces", got, tables.MaxPieces())
	}
}

func TestFaultyFileGivesOneWarningAndNoValue(t *testing.T) {
	six, other, five := parse(t, "B:W32:B1-5"), parse(t, "B:W30-32:B1-3"), parse(t, "B:WK1,K5:BK14,K15,K19")
	for want, damage := range map[string]func(path string) error{
		"it lacks":   os.Remove,
		"truncated":  func(path string) error { return rewrite(path, func(b []byte) []byte { return b[:len(b)-1] }) },
		"is damaged": func(path string) error { return rewrite(path, func(b []byte) []byte { b[len(b)-5] ^= 1; return b }) },
	} {
		t.Run(want, func(t *testing.T) {
			dir, path := mockSixPieces(t, six)
			if err := damage(path); err != nil {
				t.Fatal(err)
			}
			warnings := make(chan error, 100)
			tables := open(t, endgame.Config{Dir: dir, Warn: func(err error) { warnings <- err }})
			var group sync.WaitGroup
			for range 4 {
				group.Go(func() {
					prober := tables.NewProber()
					got := [...]board.Value{prober.Probe(six), prober.Probe(five)}
					if got != [...]board.Value{board.Unknown, board.Win} {
						t.Errorf("six and five pieces give %v", got)
					}
				})
			}
			group.Wait()
			if got := tables.NewProber().Probe(other); got != board.Unknown || len(warnings) != 1 || tables.MaxPieces() != 5 {
				t.Fatalf("%v, %d warnings, and tables of %d pieces", got, len(warnings), tables.MaxPieces())
			}
			if text := (<-warnings).Error(); !strings.Contains(text, want) || !strings.Contains(text, filepath.Base(path)) {
				t.Errorf("the warning is %q", text)
			}
		})
	}
}

func TestOnlyTheDefaultFolderMayBeAbsent(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	for dir, want := range map[string]int{endgame.DefaultDir(): 0, filepath.Join(t.TempDir(), "typo"): 1} {
		warnings := 0
		tables := open(t, endgame.Config{Dir: dir, Warn: func(error) { warnings++ }})
		if tables.MaxPieces() != 5 || warnings != want {
			t.Errorf("%s: tables of %d pieces and %d warnings, want %d", dir, tables.MaxPieces(), warnings, want)
		}
	}
}

func TestCloseDuringProbes(t *testing.T) {
	tables := open(t, endgame.Config{CacheBytes: 1})
	truth := open(t, endgame.Config{}).NewProber()
	prober := tables.NewProber()
	var closing sync.WaitGroup
	defer closing.Wait()
	for i, p := range sample(20, 5) {
		if i == 100 {
			closing.Go(tables.Close)
		}
		if got := prober.Probe(p); got != board.Unknown && got != truth.Probe(p) {
			t.Errorf("%v is a %v", p, got)
		}
	}
}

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
	"github.com/kelso-checkers/kelso/internal/endgame/tabletest"
)

// mockTables returns a folder with every file of a scope, all empty but the one
// for p, and that file's path. It has p as a win, and one other place as a draw.
func mockTables(t *testing.T, scope index.Scope, p board.Position) (dir, path string) {
	t.Helper()
	dir = t.TempDir()
	tabletest.Pretend(t, dir, scope)
	drawn := tabletest.Neighbour(p)
	return dir, tabletest.Write(t, dir, index.SplitOf(p), tabletest.Change{Position: drawn, Value: board.Draw})
}

func rewrite(path string, change func([]byte) []byte) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return os.WriteFile(path, change(data), 0o644)
}

func TestTablesOnDiskAreUsed(t *testing.T) {
	six := parse(t, "B:W29-31:B1,2,4")
	dir, _ := mockTables(t, index.NewScope(6, false), six)
	tables := open(t, endgame.Config{Dir: dir})
	if got := tables.NewProber().Probe(six); got != board.Win || tables.MaxPieces() != 6 {
		t.Errorf("got %v with tables of %d pieces", got, tables.MaxPieces())
	}
}

func TestFaultyFileGivesOneWarningAndNoValue(t *testing.T) {
	six, other, five := parse(t, "B:W29-31:B1,2,4"), parse(t, "B:W32:B1-5"), parse(t, "B:WK1,K5:BK14,K15,K19")
	for want, damage := range map[string]func(path string) error{
		"it lacks":   os.Remove,
		"truncated":  func(path string) error { return rewrite(path, func(b []byte) []byte { return b[:len(b)-1] }) },
		"is damaged": func(path string) error { return rewrite(path, func(b []byte) []byte { b[len(b)-5] ^= 1; return b }) },
	} {
		t.Run(want, func(t *testing.T) {
			dir, path := mockTables(t, index.NewScope(6, false), six)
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

func TestBalancedTablesLeaveOutFiveASide(t *testing.T) {
	level, uneven, six := parse(t, "B:W28-31:B1-3,5"), parse(t, "B:W30-32:B1-5"), parse(t, "B:W32:B1-5")
	dir, _ := mockTables(t, index.NewScope(8, true), level)
	tables := open(t, endgame.Config{Dir: dir})
	prober := tables.NewProber()
	if got := [...]board.Value{prober.Probe(level), prober.Probe(uneven)}; got != [...]board.Value{board.Win, board.Unknown} {
		t.Errorf("four and five a side give %v", got)
	}
	if tables.MaxPieces() != 8 || !tables.Covers(level) || tables.Covers(uneven) || !tables.Covers(six) {
		t.Errorf("the tables of %d pieces cover the wrong positions", tables.MaxPieces())
	}
}

func TestMissingLargeTableLeavesTheRest(t *testing.T) {
	seven := parse(t, "B:W30-32:B1-4")
	for _, c := range []struct {
		scope         index.Scope
		missing, want string
	}{
		{index.NewScope(8, true), "2k2m-1k3m.wld", "7 pieces (at most 4 a side beyond 6) (to mend: kelso endgame build --pieces 8 --balanced --dir"},
		{index.NewScope(8, true), "4k0m-4k0m.dist", "lacks 4k0m-4k0m.dist; using tables of up to 7 pieces"},
		{index.NewScope(7, false), "5k0m-2k0m.wld", "7 pieces (at most 4 a side beyond 6) (to mend: kelso endgame build --pieces 7 --dir"},
	} {
		dir, _ := mockTables(t, c.scope, seven)
		if err := os.Remove(filepath.Join(dir, c.missing)); err != nil {
			t.Fatal(err)
		}
		var warnings []string
		tables := open(t, endgame.Config{Dir: dir, Warn: func(err error) { warnings = append(warnings, err.Error()) }})
		if got := tables.NewProber().Probe(seven); got != board.Win || len(warnings) != 1 || !strings.Contains(warnings[0], c.want) {
			t.Errorf("without %s: %v, and the warnings %q", c.missing, got, warnings)
		}
	}
}

// Version 1 has no distances beyond six pieces, so they are not missed.
func TestOldTablesOfSevenPiecesAreComplete(t *testing.T) {
	dir, _ := mockTables(t, index.NewScope(7, true), parse(t, "B:W30-32:B1-4"))
	oldHeader := append([]byte("KELSOEND\x01"), make([]byte, 50)...)
	for _, split := range index.NewScope(7, true).Splits(7) {
		_ = os.Remove(filepath.Join(dir, tablefile.ID{Kind: tablefile.Distances, Split: split}.FileName()))
		if err := os.WriteFile(filepath.Join(dir, tablefile.ID{Split: split}.FileName()), oldHeader, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got := open(t, endgame.Config{Dir: dir}).MaxPieces(); got != 7 {
		t.Errorf("tables of %d pieces", got)
	}
}

func TestOnlyTheDefaultFolderMayBeAbsent(t *testing.T) {
	tabletest.NewUser(t)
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

package driver_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
)

func embedded(t testing.TB) *endgame.Prober {
	tables := endgame.Open(endgame.Config{})
	t.Cleanup(tables.Close)
	return tables.NewProber()
}

// tampering changes the stand-in's answer for a position.
type tampering func(p board.Position, right driver.Answer, cachedOnly bool) driver.Answer

func honest(_ board.Position, right driver.Answer, _ bool) driver.Answer { return right }

// standIn answers from the embedded tables.
func standIn(t testing.TB, tamper tampering) *driver.Source {
	source := driver.StandIn(embedded(t).Probe, 5, 4)
	lookup := source.Lookup
	source.Lookup = func(p board.Position, cachedOnly bool) (driver.Answer, error) {
		if !source.Covers(p) || p.HasCapture() || p.Pass().HasCapture() {
			t.Errorf("%v was looked up", p)
		}
		right, err := lookup(p, cachedOnly)
		return tamper(p, right, cachedOnly), err
	}
	return source
}

// beyond opens Kelso's own tables of so many pieces, and a source beyond them.
func beyond(t testing.TB, pieces int, source *driver.Source) *endgame.Tables {
	tables := endgame.OpenWith(endgame.Config{MaxPieces: pieces, Warn: func(err error) { t.Error(err) }}, source)
	t.Cleanup(tables.Close)
	return tables
}

// sample returns some positions of each split of three to five pieces, captures and threats among them.
func sample(each int) (positions []board.Position) {
	random := rand.New(rand.NewPCG(3, 4))
	for pieces := 3; pieces <= 5; pieces++ {
		for _, split := range index.Splits(pieces) {
			for range each / 2 {
				positions = append(positions, index.Random(split, random), index.Random(split, random).Flip())
			}
		}
	}
	return positions
}

func oneIn(n uint64, p board.Position) bool { return p.Hash()>>8%n == 0 }

func halve(p board.Position, right driver.Answer, _ bool) driver.Answer {
	if right == driver.Win || right == driver.Draw && oneIn(2, p) {
		return driver.WinOrDraw
	}
	return driver.DrawOrLoss
}

// sometimes tampers with one position in so many.
func sometimes(n uint64, tamper tampering) tampering {
	return func(p board.Position, right driver.Answer, cachedOnly bool) driver.Answer {
		if p.Hash()>>32%n == 0 {
			return tamper(p, right, cachedOnly)
		}
		return right
	}
}

func always(answer driver.Answer) tampering {
	return func(board.Position, driver.Answer, bool) driver.Answer { return answer }
}

// where gives another answer for some positions.
func where(chosen func(board.Position) bool, answer driver.Answer) tampering {
	return func(p board.Position, right driver.Answer, _ bool) driver.Answer {
		if chosen(p) {
			return answer
		}
		return right
	}
}

func TestValuesAreRightOrUnknown(t *testing.T) {
	truth, positions := embedded(t), sample(20)
	for name, test := range map[string]struct {
		tamper      tampering
		least, most int // percent that are known
	}{
		"whole":                 {honest, 100, 100},
		"one side to move only": {where(func(p board.Position) bool { return p.Turn() == board.White }, driver.Unknown), 99, 100},
		"slices left out":       {where(func(p board.Position) bool { return index.SplitOf(p).AllMen() == 2 }, driver.Unavailable), 60, 85},
		"values left out":       {sometimes(3, always(driver.Unknown)), 80, 100},
		"values halved":         {sometimes(3, halve), 80, 100},
		"all halved":            {halve, 5, 70},
		"a new kind of answer":  {sometimes(3, always(6)), 80, 100},
	} {
		t.Run(name, func(t *testing.T) {
			prober, known := beyond(t, 2, standIn(t, test.tamper)).NewProber(), 0
			for _, p := range positions {
				if got, want := prober.Probe(p), truth.Probe(p); got == want {
					known++
				} else if got != board.Unknown {
					t.Fatalf("%v is a %v, not a %v", p, want, got)
				}
			}
			if share := 100 * known / len(positions); share < test.least || share > test.most {
				t.Errorf("%d%% are known, want %d to %d", share, test.least, test.most)
			}
		})
	}
}

func TestAValueThatIsNotCachedIsReadWhenItMayBe(t *testing.T) {
	prober := beyond(t, 2, standIn(t, func(_ board.Position, right driver.Answer, cachedOnly bool) driver.Answer {
		if cachedOnly {
			return driver.NotInCache
		}
		return right
	})).NewProber()
	p := parse(t, "B:W30,32:B1,23")
	if got := [...]board.Value{prober.ProbeCached(p), prober.Probe(p), prober.ProbeCached(p)}; got != [...]board.Value{board.Unknown, board.Win, board.Win} {
		t.Errorf("got %v", got)
	}
}

func parse(t testing.TB, fen string) board.Position {
	p, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func falsify(_ board.Position, right driver.Answer, _ bool) driver.Answer {
	return right%3 + driver.Win
}

func TestCheck(t *testing.T) {
	large := func(tamper tampering) tampering {
		return func(p board.Position, right driver.Answer, cachedOnly bool) driver.Answer {
			if p.Count() < 5 {
				return right
			}
			return tamper(p, right, cachedOnly)
		}
	}
	for name, test := range map[string]struct {
		own     int
		tamper  tampering
		pieces  int
		refusal string
	}{
		"sound":                      {3, honest, 5, ""},
		"halved":                     {3, sometimes(2, halve), 5, ""},
		"a size is missing":          {3, large(always(driver.Unavailable)), 4, ""},
		"nothing is there":           {3, always(driver.Unknown), 0, "no values"},
		"one in 500 is false":        {5, sometimes(500, falsify), 0, "Kelso's own tables make it"},
		"a false half":               {5, sometimes(100, always(driver.DrawOrLoss)), 0, "is a loss or a draw, but Kelso's own tables make it a win"},
		"false beyond Kelso's own":   {4, large(sometimes(30, falsify)), 0, "its successors make it"},
		"all drawn beyond Kelso's":   {4, large(always(driver.Draw)), 0, "its successors make it"},
		"one large slice is all won": {4, where(func(p board.Position) bool { return index.SplitOf(p) == index.Split{Kings: 2, OtherKings: 3} }, driver.Win), 0, "its successors"},
	} {
		t.Run(name, func(t *testing.T) {
			own := store.New(store.Location{}, index.NewScope(test.own, false), 1<<20, nil)
			defer own.Close()
			pieces, err := driver.Check(standIn(t, test.tamper), own)
			if pieces != test.pieces || (err == nil) != (test.refusal == "") || err != nil && !strings.Contains(err.Error(), test.refusal) {
				t.Errorf("got %d pieces and %v", pieces, err)
			}
		})
	}
}

func TestASourceThatIsWrongOrFailsIsGivenUp(t *testing.T) {
	p, broken := parse(t, "B:W30,32:B1,23"), false
	failing := standIn(t, honest)
	lookup := failing.Lookup
	failing.Lookup = func(p board.Position, cachedOnly bool) (driver.Answer, error) {
		if broken {
			return driver.Loss, errors.New("the disk is gone")
		}
		return lookup(p, cachedOnly)
	}
	for cause, source := range map[string]*driver.Source{"the driver says that": standIn(t, sometimes(500, falsify)), "the disk is gone": failing} {
		var warnings []string
		closed := 0
		broken, source.Close = false, func() { closed++ }
		tables := endgame.OpenWith(endgame.Config{MaxPieces: 3, Warn: func(err error) { warnings = append(warnings, err.Error()) }}, source)
		prober := tables.NewProber()
		broken = true
		if value := prober.Probe(p); value != board.Unknown || tables.Covers(p) || tables.String() != "3 pieces" {
			t.Errorf("%s: got %v from %v", cause, value, tables)
		}
		if tables.Close(); closed != 1 || len(warnings) != 1 || !strings.Contains(warnings[0], cause) {
			t.Errorf("%s: closed %d times, with warnings %q", cause, closed, warnings)
		}
	}
}

func TestASideWithTooManyPiecesIsOutOfRange(t *testing.T) {
	source := standIn(t, honest)
	source.Side = 3
	tables := beyond(t, 2, source)
	if got := tables.String(); got != "5 pieces (a stand-in's, at most 3 a side) and Kelso's own of 2 pieces" || tables.MaxPieces() != 5 {
		t.Errorf("the range is %s", got)
	}
	for fen, want := range map[string]board.Value{
		"B:WK32:BK1,K2,K3,K4": board.Unknown, "W:WK32:BK1,K2,K3,K4": board.Unknown, "B:WK30,K31,K32:BK1,K2,K3": board.Unknown,
		"W:WK32:BK1,K2,K3": board.Loss, "B:W:BK1,K2,K3": board.Win, "W:W:BK1,K2,K3": board.Loss,
	} {
		if p := parse(t, fen); tables.NewProber().Probe(p) != want || tables.Covers(p) != (want != board.Unknown) || tables.HasDistances(p) {
			t.Errorf("%s: want %v", fen, want)
		}
	}
}

func folderOf(t testing.TB, names ...string) string {
	dir := t.TempDir()
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestFoldersAreKnownByTheirFilesNames(t *testing.T) {
	for names, want := range map[string]driver.Contents{
		"db10-5050.idx1 db10-5050.cpr1": {Others: true}, "db4.idx db4.cpr": {Others: true}, "DB6 DB6.IDX": {Others: true}, "db8.base2": {Others: true},
		"3k0m-3k0m.wld": {Kelsos: true}, "3k0m-3k0m.wld db6.idx": {Kelsos: true, Others: true}, "notes.idx db.txt": {},
	} {
		dir := folderOf(t, strings.Fields(names)...)
		if got := driver.Survey(dir); got != want {
			t.Errorf("%s: got %+v", names, got)
		}
		err := driver.Refusal(dir)
		if refused := runtime.GOOS != "windows" && want.Others && !want.Kelsos; refused != (err != nil) || refused && !strings.Contains(err.Error(), dir) {
			t.Errorf("%s: got %v", names, err)
		}
	}
}

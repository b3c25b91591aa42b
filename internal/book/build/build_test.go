package build

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/book/bookfile"
	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/system/guard"
)

func after(t *testing.T, moves string) board.Position {
	t.Helper()
	game := board.NewGame(board.Start())
	for text := range strings.FieldsSeq(moves) {
		if err := game.PlayText(text); err != nil {
			t.Fatal(err)
		}
	}
	return game.Position()
}

// searched makes up the entry for the position after some moves. The first score is the chosen move's.
func searched(t *testing.T, moves string, scores ...any) bookfile.Entry {
	t.Helper()
	e := bookfile.Entry{Position: after(t, moves), Ply: uint8(len(strings.Fields(moves)))}
	for i := 0; i < len(scores); i += 2 {
		m, err := e.Position.ParseMove(scores[i].(string))
		if err != nil {
			t.Fatal(err)
		}
		score := int16(scores[i+1].(int))
		e.Moves = append(e.Moves, bookfile.Move{Move: m, Score: score, Value: score, Lag: uint8(int16(scores[1].(int)) - score), Basis: bookfile.Scored})
	}
	e.Moves[0].Basis |= bookfile.Chosen
	return e
}

func read(t *testing.T, source, text string, plies int) *Openings {
	t.Helper()
	openings, err := ReadOpenings(t.Context(), source, pdn.Files{Stdin: strings.NewReader(text)}, plies, func(err error) { t.Error(err) })
	if err != nil {
		t.Fatal(err)
	}
	return openings
}

func smallBuild(t *testing.T, positions int) Config {
	return Config{Path: filepath.Join(t.TempDir(), "test.book"), Openings: read(t, "start", "", 0), Positions: positions, Nodes: 500, Threads: 1}
}

func run(ctx context.Context, t *testing.T, config Config) (Summary, *bookfile.Contents) {
	t.Helper()
	summary, err := Run(ctx, config, func(int) {})
	if err != nil {
		t.Fatal(err)
	}
	contents, err := bookfile.Load(config.Path)
	if err != nil || len(contents.Entries) != summary.Positions {
		t.Fatalf("the file does not hold what %+v says: %v", summary, err)
	}
	return summary, contents
}

func TestValuesAreBackedUpThroughTranspositions(t *testing.T) {
	g := newGraph([]bookfile.Entry{
		searched(t, "9-14 23-19 11-15", "22-17", -40),
		searched(t, "11-15 23-19", "9-14", 5, "8-11", 3),
		searched(t, "9-14 23-19", "5-9", 1), // passes 11-15 over
		searched(t, "11-15", "23-19", -4, "22-18", -6),
		searched(t, "11-15 22-18 15x22", "25x18", 9), // lies beyond a forced move
	})
	for moves, want := range map[string]struct {
		best  string
		value int16
	}{"11-15 23-19": {"9-14", 40}, "9-14 23-19": {"11-15", 40}, "11-15": {"22-18", 9}} {
		if got := g.find(after(t, moves)).Moves[0]; got.Move.String() != want.best || got.Value != want.value || !got.Checked() {
			t.Errorf("after %s: got %+v, want %v", moves, got, want)
		}
	}
}

func TestBetterLinesAreSearchedFirst(t *testing.T) {
	g := newGraph([]bookfile.Entry{searched(t, "", "11-15", 4, "9-14", -6, "10-14", -12, "9-13", -bookfile.Decided)})
	wanted := g.forecast(read(t, "start", "", 0), anywhere).mostWanted(10)
	if len(wanted) != 3 {
		t.Fatalf("got %v", wanted)
	}
	for i, moves := range []string{"11-15", "9-14", "10-14"} {
		if wanted[i].position != after(t, moves) || wanted[i].ply != 1 {
			t.Errorf("choice %d is %v, want the position after %s", i+1, wanted[i], moves)
		}
	}
}

func TestThreadsDoNotChangeTheBook(t *testing.T) {
	config := smallBuild(t, 150)
	_, alone := run(t.Context(), t, config)
	config.Path, config.Threads = config.Path+"2", 3
	if _, together := run(t.Context(), t, config); len(alone.Entries) != 150 || !bytes.Equal(alone.Encode(), together.Encode()) {
		t.Error("three threads built another book than one")
	}
}

func TestAStoppedBuildKeepsItsWorkAndResumes(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	config := smallBuild(t, 40)
	config.Progress = func(searched int) {
		if searched == 21 {
			stop()
		}
	}
	stopped, part := run(ctx, t, config)
	resumed, whole := run(t.Context(), t, config)
	if stopped != (Summary{21, 21, 0}) || resumed != (Summary{40, 19, 0}) {
		t.Errorf("got %+v, then %+v", stopped, resumed)
	}
	for _, entry := range part.Entries {
		if whole.Find(entry.Position) == nil {
			t.Errorf("%v was lost", entry.Position)
		}
	}
}

func TestExtendingLeavesTheBaseAsItWas(t *testing.T) {
	_, base := run(t.Context(), t, smallBuild(t, 20))
	before := base.Encode()
	config := smallBuild(t, 30)
	config.Base, config.Nodes = base, 300
	summary, larger := run(t.Context(), t, config)
	if summary.Searched != 10 || larger.Find(board.Start()).Nodes != 500 || larger.Network != base.Network || !bytes.Equal(base.Encode(), before) {
		t.Errorf("got %+v by the networks %q", summary, larger.Network)
	}
}

func TestShardsGrowApartAndMerge(t *testing.T) {
	_, base := run(t.Context(), t, smallBuild(t, 40))
	var parts []*bookfile.Contents
	for _, share := range []string{"1/3", "2/3", "3/3"} {
		config := smallBuild(t, 140)
		if config.Base = base; config.Shard.Set(share) != nil {
			t.Fatal(share)
		}
		_, part := run(t.Context(), t, config)
		parts = append(parts, part)
	}
	if searched := parts[0].Len() + parts[1].Len() + parts[2].Len() - 3*base.Len(); searched != 100 {
		t.Errorf("the shards searched %d positions", searched)
	}
	path := filepath.Join(t.TempDir(), "merged.book")
	// A few positions are reached from two shares, by transposition.
	if positions, err := Merge(path, parts...); err != nil || positions < 130 {
		t.Fatalf("merged %d positions (%v)", positions, err)
	}
	merged, err := bookfile.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		for _, entry := range part.Entries {
			if merged.Find(entry.Position) == nil {
				t.Errorf("%v was lost", entry.Position)
			}
		}
	}
}

func TestMergingKeepsTheLongerSearch(t *testing.T) {
	short, long := searched(t, "", "9-13", 5), searched(t, "", "11-15", 1)
	long.Nodes = 10
	for _, pair := range [][2]bookfile.Entry{{short, long}, {long, short}} {
		path := filepath.Join(t.TempDir(), "merged.book")
		_, err := Merge(path, &bookfile.Contents{Entries: pair[:1]}, &bookfile.Contents{Entries: pair[1:]})
		if merged, _ := bookfile.Load(path); err != nil || !reflect.DeepEqual(merged.Entries, []bookfile.Entry{long}) {
			t.Errorf("got %+v (%v)", merged, err)
		}
	}
}

func TestOpeningsComeFirstWithTheirVariations(t *testing.T) {
	config := smallBuild(t, 5)
	config.Openings = read(t, "-", "1. 9-13 22-18 (1... 24-20 2. 12-16 28-24) 2. 6-9 25-22 *", 3)
	if summary, _ := run(t.Context(), t, config); summary.Missing != 1 {
		t.Errorf("five positions of six gave %+v", summary)
	}
	config.Positions = 6
	_, contents := run(t.Context(), t, config)
	for _, moves := range []string{"", "9-13", "9-13 22-18", "9-13 22-18 6-9", "9-13 24-20", "9-13 24-20 12-16"} {
		if e := contents.Find(after(t, moves)); e == nil || int(e.Ply) != len(strings.Fields(moves)) {
			t.Errorf("after %q: got %+v", moves, e)
		}
	}
}

func TestABuildEndsWhenNothingIsLeft(t *testing.T) {
	config := smallBuild(t, 100)
	config.Openings = read(t, "-", "B:WK32:BK1", 0)
	if summary, _ := run(t.Context(), t, config); summary.Positions != 1 {
		t.Errorf("got %+v", summary)
	}
}

func TestAnotherKindOfFileIsNotOverwritten(t *testing.T) {
	config := smallBuild(t, 1)
	if err := os.WriteFile(config.Path, []byte("my games"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := Run(t.Context(), config, func(int) {})
	if kept, _ := os.ReadFile(config.Path); err == nil || string(kept) != "my games" {
		t.Errorf("got %v, and the file holds %q", err, kept)
	}
}

func TestASecondBuildOfOneFileIsRefused(t *testing.T) {
	first := smallBuild(t, 3)
	second := first
	var refusal error
	first.Progress = func(int) { _, refusal = Run(t.Context(), second, func(int) {}) }
	if summary, err := Run(t.Context(), first, func(int) {}); err != nil || summary.Positions != 3 {
		t.Fatalf("the first build gave %+v, %v", summary, err)
	}
	if !errors.Is(refusal, guard.ErrBusy) {
		t.Errorf("the second build gave %v", refusal)
	}
}

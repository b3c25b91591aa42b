package build

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
)

// run builds what a folder lacks, and returns the number of splits saved.
func run(ctx context.Context, dir string, pieces int, afterSave func(saved int)) (saved int, err error) {
	err = NewPlan(store.Location{Dir: dir, NoEmbedded: true}, pieces, 3).Run(ctx, Observer{
		Progress: func(index.Split, uint64) {},
		Saved: func(index.Split, tablefile.Tally) {
			if saved++; afterSave != nil {
				afterSave(saved)
			}
		},
	})
	return saved, err
}

// compareWithEmbedded leaves out distances, whose bytes depend on the version of the compressor.
func compareWithEmbedded(t *testing.T, dir string, most int) {
	t.Helper()
	for pieces := 2; pieces <= most; pieces++ {
		for _, split := range index.Splits(pieces) {
			name := tablefile.ID{Kind: tablefile.Values, Split: split}.FileName()
			got, err := os.ReadFile(filepath.Join(dir, name))
			if want, _ := fs.ReadFile(embedded.Folder().Files, name); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%s differs from the embedded table (%v)", name, err)
			}
		}
	}
}

func TestBuildGivesTheEmbeddedTables(t *testing.T) {
	pieces := 4
	if testing.Short() {
		pieces = 3
	}
	dir := t.TempDir()
	if _, err := run(t.Context(), dir, pieces, nil); err != nil {
		t.Fatal(err)
	}
	compareWithEmbedded(t, dir, pieces)
	if left := NewPlan(store.Location{Dir: dir, NoEmbedded: true}, pieces, 1).Splits(); left != 0 {
		t.Errorf("%d splits are left to build", left)
	}
}

func TestBuildResumesAndMends(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// The seventh split is the first of a pair, so the stop falls between the two.
	saved, err := run(ctx, dir, 3, func(saved int) {
		if saved == 7 {
			cancel()
		}
	})
	if saved != 7 || !errors.Is(err, context.Canceled) {
		t.Fatalf("saved %d splits, then %v", saved, err)
	}
	leftover, stranger := filepath.Join(dir, ".1k0m-2k0m.wld.123.tmp"), filepath.Join(dir, ".notes.tmp")
	for _, path := range []string{leftover, stranger, filepath.Join(dir, "1k0m-1k0m.wld")} {
		if err := os.WriteFile(path, []byte("KELSO"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if saved, err := run(t.Context(), dir, 3, nil); saved != 16-6+1 || err != nil {
		t.Fatalf("the second build saved %d splits, then %v", saved, err)
	}
	compareWithEmbedded(t, dir, 3)
	if _, err := os.Stat(leftover); err == nil {
		t.Error("a half-written table was left")
	}
	if _, err := os.Stat(stranger); err != nil {
		t.Error("somebody else's file was removed")
	}
}

func TestOneBuildAtATime(t *testing.T) {
	dir := t.TempDir()
	lock, err := claim(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer lock.Close()
	if _, err := run(t.Context(), dir, 2, nil); err == nil || !strings.Contains(err.Error(), "another build") {
		t.Errorf("got %v", err)
	}
}

func TestSplitsFollowWhatTheyNeed(t *testing.T) {
	done := make(map[index.Split]bool)
	for _, split := range NewPlan(store.Location{Dir: t.TempDir(), NoEmbedded: true}, store.MaxPieces, 1).splits {
		for _, needed := range dependencies(split) {
			if !done[needed] {
				t.Fatalf("%v comes before %v", split, needed)
			}
		}
		done[split], done[split.Mirror()] = true, true
	}
}

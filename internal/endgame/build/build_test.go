package build

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/kelso-checkers/kelso/internal/endgame/embedded"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/store"
	"github.com/kelso-checkers/kelso/internal/endgame/tablefile"
	"github.com/kelso-checkers/kelso/internal/system/guard"
	"github.com/kelso-checkers/kelso/internal/system/shard"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func folder(dir string) store.Location { return store.Location{Dir: dir, NoEmbedded: true} }

// options is what the tests vary of a build.
type options struct {
	Threads int
	Memory  int64
	Shard   shard.Shard
	onTile  func()
}

// run builds what a folder lacks of four pieces. It has the least memory unless o gives more.
func run(ctx context.Context, dir string, o options) (last status, saved int, err error) {
	b := &builder{plan: newPlan(folder(dir), index.NewScope(4, false))}
	least, _ := b.memoryBytes(1)
	b.Job = Job{Threads: max(o.Threads, 1), Memory: max(o.Memory, least), Shard: o.Shard}
	b.onSplit = func(index.Split, tablefile.Tally) { saved++ }
	b.onTile = func(s status) {
		if last = s; o.onTile != nil {
			o.onTile()
		}
	}
	if err = b.run(ctx); err == nil && last.done() > b.work() {
		err = errors.New("more work was done than planned")
	}
	return last, saved, err
}

func contents(dir string) map[string]string {
	files := make(map[string]string)
	for _, path := range must(filepath.Glob(filepath.Join(dir, "?k*"))) {
		files[filepath.Base(path)] = string(must(os.ReadFile(path)))
	}
	return files
}

// plain is the files of a build that had room and peace.
var plain = sync.OnceValue(func() map[string]string {
	dir := must(os.MkdirTemp("", "tables"))
	defer os.RemoveAll(dir)
	if _, _, err := run(context.Background(), dir, options{Threads: 3, Memory: 1 << 30}); err != nil {
		panic(err)
	}
	return contents(dir)
})

func plainCopy(t *testing.T) string {
	dir := t.TempDir()
	for name, data := range plain() {
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(data), 0o644))
	}
	return dir
}

func wantPlain(t *testing.T, dir string) {
	t.Helper()
	if got := contents(dir); !maps.Equal(got, plain()) {
		maps.DeleteFunc(got, func(name, data string) bool { return data != "" && plain()[name] == data })
		t.Errorf("the files are not those of a plain build; these differ: %v", slices.Sorted(maps.Keys(got)))
	}
}

// The embedded tables are of version 1, and were made by another program.
func TestBuildAgreesWithTheEmbeddedTables(t *testing.T) {
	built := folder(plainCopy(t))
	for _, split := range slices.Concat(index.Splits(2), index.Splits(3), index.Splits(4)) {
		id := tablefile.ID{Split: split}
		got, want := must(built.Open(id)), must(store.Location{}.Open(id))
		if got.Tally != want.Tally {
			t.Errorf("%v has %+v, want %+v", split, got.Tally, want.Tally)
		}
		for number := range split.Grid().Tiles() {
			compareTile(t, split.Grid().Tile(number), got, want)
		}
		got.Close()
		want.Close()
	}
}

func compareTile(t *testing.T, tile index.Tile, one, other *tablefile.File) {
	readers := [...]tablefile.BlockReader{must(one.Tile(tile)), must(other.Tile(tile))}
	var masks index.Masks
	var blocks [2]tablefile.Outcomes
	for strip, word := range tablefile.Blocks(tile) {
		tile.Masks(strip, word, &masks)
		for i, read := range readers {
			must(0, read(strip, word, &masks, &blocks[i]))
		}
		if blocks[0] != blocks[1] {
			t.Fatalf("%v differs in tile %d", tile.Split(), tile.Number())
		}
	}
}

// Each build is stopped in the middle of a split, and a power cut then tears the end of its drafts.
func TestStoppedBuildsGoOnInTheLeastMemory(t *testing.T) {
	dir, resumed := t.TempDir(), 0
	for {
		ctx, stop := context.WithCancel(t.Context())
		tiles := 0
		last, _, err := run(ctx, dir, options{Threads: 2, onTile: func() {
			if tiles++; tiles == 97 {
				stop()
			}
		}})
		if stop(); last.resumed > 0 {
			resumed++
		}
		if !errors.Is(err, context.Canceled) {
			must(0, err)
			break
		}
		for i, draft := range must(filepath.Glob(filepath.Join(dir, "*"+draftSuffix))) {
			data := must(os.ReadFile(draft))
			must(0, os.WriteFile(draft, append(data[:len(data)-40*i-1], make([]byte, 99)...), 0o644))
		}
	}
	if wantPlain(t, dir); resumed < 3 {
		t.Errorf("only %d builds took up a draft", resumed)
	}
}

// TestKilledBuildsGoOn runs itself as builds that kill themselves, locks held and all.
func TestKilledBuildsGoOn(t *testing.T) {
	const variable = "KELSO_TEST_KILLED_BUILD"
	if dir := os.Getenv(variable); dir != "" {
		tiles := 0
		_, _, err := run(t.Context(), dir, options{Threads: 2, Memory: 1 << 30, onTile: func() {
			if tiles++; tiles == 250 {
				must(0, must(os.FindProcess(os.Getpid())).Kill())
			}
		}})
		must(0, err)
		return
	}
	dir := t.TempDir()
	for kills := range 20 {
		build := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		if build.Env = append(os.Environ(), variable+"="+dir); build.Run() == nil {
			if wantPlain(t, dir); kills == 0 {
				t.Error("no build was killed")
			}
			return
		}
	}
	t.Error("the builds make no progress")
}

func TestBuildMendsWhatIsFaulty(t *testing.T) {
	dir := plainCopy(t)
	leftover, stranger := filepath.Join(dir, ".1k0m-2k0m.wld.123.tmp"), filepath.Join(dir, ".notes.tmp")
	for _, path := range []string{leftover, stranger, filepath.Join(dir, "1k0m-1k0m.wld")} {
		must(0, os.WriteFile(path, []byte("KELSO"), 0o644))
	}
	must(0, os.Remove(filepath.Join(dir, "1k0m-3k0m.dist")))
	must(0, os.Truncate(filepath.Join(dir, "1k1m-1k1m.wld"), int64(len(plain()["1k1m-1k1m.wld"])-1)))
	if last, saved, err := run(t.Context(), dir, options{}); saved != 4 || err != nil || last.resumed == 0 {
		t.Fatalf("the build saved %d splits and kept %d blocks, then %v", saved, last.resumed, err)
	}
	wantPlain(t, dir)
	if _, err := os.Stat(leftover); err == nil {
		t.Error("a half-written table was left")
	}
	if _, err := os.Stat(stranger); err != nil {
		t.Error("somebody else's file was removed")
	}
}

func TestNewTablesAreBuiltOnOldOnes(t *testing.T) {
	dir, name := t.TempDir(), "1k1m-0k2m.wld"
	must(0, os.CopyFS(dir, embedded.Folder().Files))
	must(0, os.Remove(filepath.Join(dir, name)))
	if _, saved, err := run(t.Context(), dir, options{}); saved != 2 || err != nil || contents(dir)[name] != plain()[name] {
		t.Errorf("the build saved %d splits, then %v; or the bytes differ", saved, err)
	}
}

func TestShardsShareTheWork(t *testing.T) {
	dir := t.TempDir()
	var group sync.WaitGroup
	var saved atomic.Int64
	// The fourth never starts, as when a queue has no room for it.
	for _, part := range []string{"1/4", "2/4", "3/4"} {
		group.Go(func() {
			_, mine, err := run(t.Context(), dir, options{Memory: 1 << 30, Shard: must(shard.Parse(part))})
			if saved.Add(int64(mine)); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if wantPlain(t, dir); saved.Load() != 41 {
		t.Errorf("%d splits were saved, want each of the 41 once", saved.Load())
	}
}

func TestOneBuildAtATime(t *testing.T) {
	for part, want := range map[string]string{"1/1": "another build", "2/3": "shard 2/3 is already"} {
		dir, o := t.TempDir(), options{Shard: must(shard.Parse(part))}
		var files guard.Guard
		must(0, claimFolder(&files, dir, o.Shard))
		if _, _, err := run(t.Context(), dir, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		files.Close()
	}
}

func TestBudget(t *testing.T) {
	const gib = 1 << 30
	plan := newPlan(store.Location{Dir: t.TempDir()}, index.NewScope(8, true))
	least, _ := plan.memoryBytes(2)
	for _, c := range []struct {
		asked, machine, want int64
		refusal              string
	}{
		{0, 8 * gib, 3 * gib, ""},
		{0, 512 * gib, mostByDefault, ""},
		{0, least + 1, least, ""},
		{6 * gib, 16 * gib, 6 * gib, ""},
		{gib, 16 * gib, 0, "--memory allows 1.1 GB"},
		{0, gib, 0, "this machine, container or job has only 1.1 GB"},
		{9 * gib, 8 * gib, 0, "this machine, container or job has only 8.6 GB"},
	} {
		if got, err := plan.budget(2, c.asked, c.machine); got != c.want || (err == nil) != (c.refusal == "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%+v: got %d, %v", c, got, err)
		}
	}
}

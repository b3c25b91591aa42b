package guard_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/internal/system/guard"
)

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func newGuard(t *testing.T) *guard.Guard {
	g := new(guard.Guard)
	t.Cleanup(g.Close)
	return g
}

func claim(t *testing.T, g *guard.Guard, name string) *guard.File {
	t.Helper()
	file, err := g.Claim(name)
	check(t, err)
	return file
}

func expectText(t *testing.T, name, want string) {
	t.Helper()
	if got, err := os.ReadFile(name); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

func expectFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	if got, _ := fs.Glob(os.DirFS("."), path.Join(dir, "*")); !slices.Equal(got, want) {
		t.Errorf("the files are %v, want %v", got, want)
	}
}

// otherNames enters a new folder, and returns other ways to say "real/file" there.
func otherNames(t *testing.T) []string {
	t.Chdir(t.TempDir())
	absolute, err := filepath.Abs("real/file")
	check(t, err, os.MkdirAll("real/deep", 0o755))
	drive := filepath.VolumeName(absolute) // such as C:, on Windows
	names := []string{"./real/file", absolute, absolute[len(drive):], drive + "real/file"}
	err = errors.Join(os.Symlink("real", "folder"), os.Symlink("real/deep", "deep"),
		os.Symlink("folder/file", "link"), os.Symlink("../../link", "real/deep/chain"))
	if runtime.GOOS != "windows" {
		check(t, err)
		names = append(names, "deep/../file") // Windows drops "deep/.." before it follows a link
	} else if _, err := os.Readlink("link"); err != nil {
		t.Log("links are left out, as this user cannot make them")
		return names
	}
	return append(names, "folder/file", "link", "deep/chain")
}

func TestOneFileUnderAnyName(t *testing.T) {
	names := otherNames(t)
	for _, exists := range []bool{false, true} {
		if exists {
			check(t, os.WriteFile("real/file", []byte("kept"), 0o644))
		}
		for _, name := range names {
			var reader, writer, other guard.Guard
			reader.Reads("real/file")
			claim(t, &writer, "real/file")
			_, asInput := reader.Claim(name)
			_, asSecondOutput := writer.Log(name)
			_, asLocked := other.Claim(name)
			if !errors.As(asInput, new(guard.ClashError)) || !errors.As(asSecondOutput, new(guard.ClashError)) || !errors.Is(asLocked, guard.ErrBusy) {
				t.Errorf("%s, existing %v: got %v; %v; %v", name, exists, asInput, asSecondOutput, asLocked)
			}
			writer.Close()
		}
	}
	expectText(t, "real/file", "kept")
	expectFiles(t, "real", "real/deep", "real/file")
}

func TestALinkStaysALink(t *testing.T) {
	for _, name := range otherNames(t) {
		check(t, guard.WriteBytes(name, []byte(name)))
		expectText(t, "real/file", name)
		check(t, os.Remove("real/file"))
	}
}

func TestAHardLinkIsNoWayIn(t *testing.T) {
	t.Chdir(t.TempDir())
	record, err := claim(t, newGuard(t), "record").Open()
	check(t, err, os.Link("record", "twin"))
	defer record.Close()
	if _, err := newGuard(t).Log("twin"); !errors.Is(err, guard.ErrBusy) {
		t.Errorf("got %v", err)
	}
	_, err = record.WriteString("open to readers")
	check(t, err)
	expectText(t, "twin", "open to readers")
}

// Windows replaces no file that is open, as virus scanners keep every new one for a moment.
func TestAReplacementWaitsForABriefReader(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, guard.WriteBytes("book", []byte("old")))
	reader, err := os.Open("book")
	check(t, err)
	var closing sync.WaitGroup
	check(t, guard.Write("book", func(w io.Writer) error {
		closing.Go(func() { time.Sleep(100 * time.Millisecond); _ = reader.Close() })
		_, err := io.WriteString(w, "new")
		return err
	}))
	closing.Wait()
	expectText(t, "book", "new")
}

func TestRedirectedStreamsAreProtected(t *testing.T) {
	t.Chdir(t.TempDir())
	stream, err := os.Create("file")
	check(t, err)
	defer stream.Close()
	reader, printer := newGuard(t), newGuard(t)
	reader.ReadsStdin(stream)
	check(t, printer.Prints(stream))
	_, overStdin := reader.Claim("file")
	_, overStdout := printer.Claim("file")
	for i, err := range []error{overStdin, overStdout, reader.Prints(stream)} {
		if !errors.As(err, new(guard.ClashError)) {
			t.Errorf("case %d: got %v", i, err)
		}
	}
}

func TestTheLockOutlastsRepeatedSaves(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("book", nil, 0o600))
	file := claim(t, newGuard(t), "book")
	for _, text := range []string{"one", "two"} {
		check(t, file.ReplaceBytes([]byte(text)))
		expectText(t, "book", text)
		if _, err := newGuard(t).Claim("book"); !errors.Is(err, guard.ErrBusy) {
			t.Errorf("after saving %q: got %v", text, err)
		}
	}
	if info, _ := os.Stat("book"); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("the permissions are now %v", info.Mode())
	}
}

func TestNeverTwoHolders(t *testing.T) {
	name := filepath.Join(t.TempDir(), "file")
	var holders atomic.Int32
	var racers sync.WaitGroup
	for range 4 {
		racers.Go(func() {
			for range 300 {
				var g guard.Guard
				if _, err := g.Claim(name); err == nil {
					if holders.Add(1) > 1 {
						t.Error("two guards hold one file")
					}
					_, _ = os.Stat(name) // lets the others run
					holders.Add(-1)
				}
				g.Close()
			}
		})
	}
	racers.Wait()
}

func TestLogsAreSharedOnlyWithLogs(t *testing.T) {
	t.Chdir(t.TempDir())
	guards := []*guard.Guard{newGuard(t), newGuard(t)}
	for _, g := range guards {
		log, err := g.Log("log")
		check(t, err)
		_, err = log.WriteString("line\n")
		check(t, err, log.Close())
	}
	for _, g := range guards {
		if _, err := newGuard(t).Claim("log"); !errors.Is(err, guard.ErrBusy) {
			t.Errorf("got %v", err)
		}
		g.Close()
	}
	expectText(t, "log", "line\nline\n")
	expectFiles(t, ".", "log")
}

func TestAFailedWriteLeavesWhatWasThere(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, guard.WriteBytes("kept", []byte("old")), os.WriteFile("kept.lock", []byte("not ours"), 0o644))
	failure := errors.New("no more")
	err := guard.Write("kept", func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<16))
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	expectText(t, "kept", "old")
	expectFiles(t, ".", "kept", "kept.lock")
}

func TestAClaimFailsEarlyAndByName(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{filepath.Join(dir, "missing", "file"), dir} {
		if _, err := newGuard(t).Claim(name); err == nil || !strings.Contains(err.Error(), name+": ") {
			t.Errorf("got %v", err)
		}
	}
}

func TestADeviceIsWrittenNotReplaced(t *testing.T) {
	g := newGuard(t)
	check(t, claim(t, g, os.DevNull).ReplaceBytes([]byte("one")), claim(t, g, os.DevNull).ReplaceBytes([]byte("two")))
	expectText(t, os.DevNull, "")
}

func TestADraftSparesTheFileAndEarlierDrafts(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("out", []byte("finished"), 0o644), os.WriteFile("out.partial", []byte("stopped"), 0o644))
	draft, err := claim(t, newGuard(t), "out").NewDraft()
	check(t, err)
	_, err = draft.WriteString("new")
	expectText(t, "out", "finished")
	check(t, err, draft.Finish())
	expectText(t, "out", "new")
	expectText(t, "out.partial", "stopped")
}

func TestAFolderIsLockedAndTidied(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Mkdir("tables", 0o755), os.WriteFile("tables/.a.table.123.tmp", nil, 0o644), os.WriteFile("tables/.notes.1.tmp", nil, 0o644))
	folder, err := newGuard(t).ClaimFolder("tables", "*.table")
	check(t, err)
	check(t, folder.Replace("a.table", func(io.Writer) error { return nil }))
	if _, err := newGuard(t).ClaimFolder("tables", "*.table"); !errors.Is(err, guard.ErrBusy) {
		t.Errorf("got %v", err)
	}
	expectFiles(t, "tables", "tables/.lock", "tables/.notes.1.tmp", "tables/a.table")
}

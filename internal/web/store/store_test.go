package store

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func tryOpen(folder string) (*Store, error) { return Open(folder, slog.New(slog.DiscardHandler)) }

func open(t *testing.T, folder string) *Store {
	t.Helper()
	s, err := tryOpen(folder)
	must(t, err)
	return s
}

func numbered(n int) Record {
	return Record{"games", fmt.Sprint("key", n), bytes.Repeat(fmt.Appendf(nil, "data%04d", n), 40)}
}

func numberedUpTo(count int) (records []Record) {
	for n := range count {
		records = append(records, numbered(n))
	}
	return records
}

func wantRecords(t *testing.T, s *Store, count int) {
	t.Helper()
	for _, r := range numberedUpTo(count) {
		if data, err := s.Get(r.Bucket, r.Key); !bytes.Equal(data, r.Data) {
			t.Fatalf("%s is %.20q, error %v", r.Key, data, err)
		}
	}
}

// fileOf returns the contents of a store with those records.
func fileOf(t *testing.T, records ...Record) []byte {
	s := open(t, t.TempDir())
	must(t, s.Put(records...))
	must(t, s.Close())
	contents, err := os.ReadFile(s.path)
	must(t, err)
	return contents
}

func folderWith(t *testing.T, contents []byte) string {
	folder := t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, FileName), contents, 0o600))
	return folder
}

func wantRefusal(t *testing.T, folder string, contents []byte, err, want error) {
	t.Helper()
	path := filepath.Join(folder, FileName)
	if !errors.Is(err, want) || !strings.Contains(err.Error(), path) {
		t.Errorf("error %v, want %q with the file's name", err, want)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(after, contents) {
		t.Errorf("the file was changed after %v", err)
	}
}

func TestConcurrentWritesAreAllKept(t *testing.T) {
	folder := t.TempDir()
	s := open(t, folder)
	var writers sync.WaitGroup
	for _, record := range numberedUpTo(200) {
		writers.Go(func() {
			if err := s.Put(record); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if _, err := tryOpen(folder); !errors.Is(err, ErrInUse) {
		t.Errorf("a second store on the folder: %v", err)
	}
	must(t, s.Close())

	s = open(t, folder)
	defer s.Close()
	wantRecords(t, s, 200)
	if data, err := s.Get("studies", "key1"); data != nil || err != nil {
		t.Errorf("an absent record is %q, error %v", data, err)
	}
}

func TestDamagedAndNewerFilesAreRefusedAndLeftAlone(t *testing.T) {
	good := fileOf(t, numberedUpTo(100)...)
	flipped := func(places ...int) []byte {
		contents := bytes.Clone(good)
		for _, at := range places {
			contents[at] ^= 1
		}
		return contents
	}
	for name, contents := range map[string][]byte{
		"empty":        {},
		"text":         bytes.Repeat([]byte("1. 11-15 23-19 "), 5000),
		"cut short":    good[:5*os.Getpagesize()],
		"both headers": flipped(40, os.Getpagesize()+40),
		"a record":     flipped(bytes.Index(good, []byte("data0050"))),
		"a key":        flipped(bytes.Index(good, []byte("key99"))),
	} {
		t.Run(name, func(t *testing.T) {
			folder := folderWith(t, contents)
			_, err := tryOpen(folder)
			wantRefusal(t, folder, contents, err, ErrDamaged)
		})
	}
	newer := fileOf(t, Record{formatBucket, formatKey, []byte("2")})
	folder := folderWith(t, newer)
	_, err := tryOpen(folder)
	wantRefusal(t, folder, newer, err, ErrNewer)
}

func TestOneDamagedHeaderLosesNothing(t *testing.T) {
	var killed []byte
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		defer s.Close()
		must(t, s.Put(numberedUpTo(30)...))
		time.Sleep(2 * lull)
		killed, _ = os.ReadFile(s.path)
	})
	for _, good := range [][]byte{killed, fileOf(t, numberedUpTo(30)...)} {
		for header := range 2 {
			// Opening mends the one, so that the other may then be damaged too.
			contents := bytes.Clone(good)
			for _, page := range []int{header, 1 - header} {
				clear(contents[page*os.Getpagesize():][:os.Getpagesize()])
				s := open(t, folderWith(t, contents))
				wantRecords(t, s, 30)
				must(t, s.Close())
				contents, _ = os.ReadFile(s.path)
			}
		}
	}
}

func TestRandomDamageIsRefusedOrHarmless(t *testing.T) {
	good := fileOf(t, numberedUpTo(30)...)
	random := rand.New(rand.NewPCG(1, 2))
	refused := 0
	for range 300 {
		contents := bytes.Clone(good)
		// A page's structure is at its start.
		contents[random.IntN(14)*4096+random.IntN(128)] ^= byte(1 + random.IntN(255))
		folder := folderWith(t, contents)
		s, err := tryOpen(folder)
		if err != nil {
			refused++
			wantRefusal(t, folder, contents, err, ErrDamaged)
			continue
		}
		wantRecords(t, s, 30)
		must(t, s.Close())
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}

func TestLargeStoreIsCheckedWhileItRuns(t *testing.T) {
	contents := fileOf(t, numbered(1), Record{"studies", "large", make([]byte, checkedAtOnce)})
	contents[bytes.Index(contents, []byte("data0001"))] ^= 1
	folder := folderWith(t, contents)
	s := open(t, folder)
	err := s.Maintain(t.Context(), time.Hour)
	if s.Put(numbered(2)) == nil || s.Healthy() == nil {
		t.Error("the damaged store is still written")
	}
	must(t, s.Close())
	wantRefusal(t, folder, contents, err, ErrDamaged)
	if _, err := os.Stat(s.backupPath()); err == nil {
		t.Error("the damage was backed up")
	}
}

func TestFullDiskRefusesAndRecovers(t *testing.T) {
	s := open(t, t.TempDir())
	defer s.Close()
	must(t, s.Put(numbered(0)))
	s.db.MaxSize = 1
	large := Record{"games", "key0", make([]byte, 1<<20)}
	if err := s.Put(large); !errors.Is(err, ErrUnwritable) || s.Healthy() == nil {
		t.Errorf("error %v, health %v", err, s.Healthy())
	}
	wantRecords(t, s, 1)
	s.db.MaxSize = 0
	must(t, s.Put(large))
	must(t, s.Healthy())
}

func TestBackupIsMadeWhileRunningAndRestores(t *testing.T) {
	folder := t.TempDir()
	s := open(t, folder)
	must(t, s.Put(numberedUpTo(50)...))
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- s.Maintain(ctx, time.Hour) }()
	for s.backupAge(-1) < 0 {
		must(t, s.Put(numbered(50)))
	}
	stop()
	must(t, <-done)
	must(t, s.Close())

	must(t, os.Remove(s.path))
	if _, err := tryOpen(folder); err == nil || !strings.Contains(err.Error(), "is missing") {
		t.Fatalf("a lost store beside its backup: %v", err)
	}
	must(t, os.Rename(s.backupPath(), s.path))
	s = open(t, folder)
	defer s.Close()
	wantRecords(t, s, 50)
}

func TestCopyFromARunningOrAStoppedStore(t *testing.T) {
	s := open(t, t.TempDir())
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- s.Maintain(ctx, 0) }()
	wantCopy := func(count int) {
		restored := t.TempDir()
		must(t, CopyFrom(t.Context(), s.Folder(), filepath.Join(restored, FileName)))
		again := open(t, restored)
		defer again.Close()
		wantRecords(t, again, count)
	}
	must(t, s.Put(numberedUpTo(10)...))
	wantCopy(10)
	must(t, s.Put(numberedUpTo(20)...))
	stop()
	must(t, errors.Join(<-done, s.Close()))
	wantCopy(20)
	if CopyFrom(t.Context(), s.Folder(), s.path) == nil {
		t.Error("the store was copied over itself")
	}
}

func TestAShortRunLeavesABackupThatTheRefusalNames(t *testing.T) {
	s := open(t, t.TempDir())
	must(t, s.backUp(t.Context()))
	must(t, s.Put(numberedUpTo(10)...))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	must(t, errors.Join(s.Maintain(stopped, time.Hour), s.Close()))

	must(t, os.WriteFile(s.path, make([]byte, 1<<16), 0o600))
	if _, err := tryOpen(s.Folder()); !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), s.backupPath()) {
		t.Fatalf("error %v", err)
	}
	must(t, os.Rename(s.backupPath(), s.path))
	s = open(t, s.Folder())
	defer s.Close()
	wantRecords(t, s, 10)
}

func TestNoOtherUserCanReadAFileWithKeys(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a file there takes its folder's permissions")
	}
	wantPrivate := func(paths ...string) {
		for _, path := range paths {
			if info, err := os.Stat(path); err != nil || info.Mode().Perm() != private {
				t.Errorf("%s: %v, error %v", path, info, err)
			}
		}
	}
	folder := folderWith(t, fileOf(t, numbered(1)))
	restored, fresh, older := filepath.Join(folder, FileName), filepath.Join(folder, "fresh"), filepath.Join(folder, "older")
	must(t, errors.Join(os.WriteFile(older, nil, 0o644), os.Chmod(older, 0o644), os.Chmod(restored, 0o644)))
	must(t, errors.Join(CopyFrom(t.Context(), folder, fresh), CopyFrom(t.Context(), folder, older)))
	wantPrivate(restored, fresh, older, filepath.Join(folder, BackupName))

	s := open(t, folder)
	defer s.Close()
	must(t, s.folder.Replace(BackupName, func(io.Writer) error {
		unfinished, _ := filepath.Glob(filepath.Join(folder, ".*.tmp"))
		wantPrivate(unfinished[0])
		return nil
	}))
}

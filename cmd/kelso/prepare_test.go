package main

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/kelso-checkers/kelso/internal/book/bookfile"
)

// Package build tests how soon a search is saved. This is the real signal, and the lock that it leaves.
func TestAKilledPreparationGoesOnFromItsBook(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "test.book")
	prepare := func(limit ...string) *exec.Cmd {
		command := exec.CommandContext(t.Context(), "kelso", append([]string{"prepare", "--moves", "11-15", "--side", "white", "--book", path, "--nodes", "20000", "--threads", "1", "--size", "5"}, limit...)...)
		command.Env = homeAt(dir)
		return command
	}
	killed := prepare("--time", patience.String())
	if err := killed.Start(); err != nil {
		t.Fatal(err)
	}
	var saved *bookfile.Contents
	for start := time.Now(); (saved == nil || saved.Len() == 0) && time.Since(start) < patience; time.Sleep(50 * time.Millisecond) {
		saved, _ = bookfile.Load(path)
	}
	_ = killed.Process.Kill()
	if _ = killed.Wait(); saved == nil || saved.Len() == 0 {
		t.Fatal("nothing was saved")
	}
	if output, err := prepare("--positions", strconv.Itoa(saved.Len()+3)).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	resumed, err := bookfile.Load(path)
	if err != nil || resumed.Len() < saved.Len()+3 {
		t.Fatalf("the book did not grow (%v)", err)
	}
	for _, e := range saved.Entries {
		if resumed.Find(e.Position) == nil {
			t.Errorf("%v was lost", e.Position)
		}
	}
}

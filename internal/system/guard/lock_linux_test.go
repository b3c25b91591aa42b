package guard

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

// NFS refuses an exclusive lock on a descriptor that is not open for writing.
func TestLocksAreTakenAsNFSDemands(t *testing.T) {
	dir := t.TempDir()
	var g Guard
	defer g.Close()
	file, err := g.Claim(filepath.Join(dir, "record"))
	if err != nil {
		t.Fatal(err)
	}
	opened, err := file.Open()
	_, folderErr := g.ClaimFolder(dir, "*")
	if err := errors.Join(err, folderErr, opened.Close()); err != nil {
		t.Fatal(err)
	}
	var writable []string
	descriptors, _ := filepath.Glob("/proc/self/fd/*")
	for _, descriptor := range descriptors {
		path, _ := os.Readlink(descriptor)
		if info, err := os.Lstat(descriptor); err == nil && filepath.Dir(path) == filepath.Dir(file.Path()) && info.Mode()&0o200 != 0 {
			writable = append(writable, filepath.Base(path))
		}
	}
	if slices.Sort(writable); !slices.Equal(writable, []string{".lock", "record", "record.lock"}) {
		t.Errorf("the locks that are open for writing are %q", writable)
	}
}

func TestWithoutLocksThereIsStillOneWriter(t *testing.T) {
	t.Chdir(t.TempDir())
	noLocks := func(file *flock.Flock) (bool, error) {
		return false, errors.Join(os.WriteFile(file.Path(), nil, 0o644), syscall.ENOLCK)
	}
	var said strings.Builder
	first, second := Guard{warnings: &said}, Guard{warnings: io.Discard}
	if _, err := first.claim(locate("out"), noLocks); err != nil || !strings.Contains(said.String(), "warning: out: its file system gives no lock") {
		t.Fatalf("got %v and %q", err, &said)
	}
	if _, err := second.claim(locate("out"), noLocks); err == nil || !strings.HasSuffix(err.Error(), "out.lock.held") {
		t.Errorf("a second writer got %v", err)
	}
	first.Close()
	_, err := second.claim(locate("out"), noLocks)
	second.Close()
	if left, _ := os.ReadDir("."); err != nil || len(left) > 0 {
		t.Errorf("the next writer got %v, and left %v", err, left)
	}
}

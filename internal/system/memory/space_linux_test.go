package memory

import (
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestUlimitIsHeeded(t *testing.T) {
	var old unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_DATA, &old); err != nil {
		t.Fatal(err)
	}
	if err := unix.Setrlimit(unix.RLIMIT_DATA, &unix.Rlimit{Cur: 1024 * mebibyte, Max: old.Max}); err != nil {
		t.Fatal(err)
	}
	small, large, total := Check(mebibyte), checkAddressSpace(1024*mebibyte), Total()
	if err := unix.Setrlimit(unix.RLIMIT_DATA, &old); err != nil {
		t.Fatal(err)
	}
	if total == 0 || total > 1024*mebibyte {
		t.Errorf("under a limit of 1 GiB, the total is %d", total)
	}
	if small != nil || large == nil || !strings.Contains(large.Error(), "ulimit") {
		t.Errorf("under a limit of 1 GiB, 1 MiB gives %v and 1 GiB gives %v", small, large)
	}
}

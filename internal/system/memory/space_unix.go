//go:build unix

package memory

import (
	"errors"
	"math"

	"golang.org/x/sys/unix"
)

// arenaSlack allows for Go's heap, which grows in steps of 64 MiB, and its bookkeeping.
const arenaSlack = 72 * mebibyte

// checkAddressSpace maps the memory without touching it, which tries every
// limit of ulimit, and counts what the process has already.
func checkAddressSpace(bytes uint64) error {
	trial, err := unix.Mmap(-1, 0, int(min(bytes+arenaSlack, math.MaxInt)), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return errors.New("more than the system lets this process have (see ulimit -v and -d)")
	}
	return unix.Munmap(trial)
}

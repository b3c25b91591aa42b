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

// processLimit returns the lower of ulimit -v and -d, by which some schedulers hold a job.
func processLimit() uint64 {
	var space, data unix.Rlimit
	_, _ = unix.Getrlimit(unix.RLIMIT_AS, &space), unix.Getrlimit(unix.RLIMIT_DATA, &data) // a failure leaves 0
	if limit := least(uint64(space.Cur), uint64(data.Cur)); limit < math.MaxInt64 {        //nolint:unconvert // signed on FreeBSD
		return limit
	}
	return 0
}

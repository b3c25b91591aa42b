// Package memory tells how much the process may take. Go cannot recover from an
// allocation that fails, so a large one is checked first.
package memory

import (
	"fmt"

	"github.com/KimMachineGun/automemlimit/memlimit"
	machine "github.com/pbnjay/memory"
)

const (
	mebibyte = 1 << 20
	// reserve is what a container must have left for the rest of the process.
	reserve = 32 * mebibyte
)

// Total returns the machine's memory in bytes, or the share that a container, a
// scheduler's job or ulimit allows. It is 0 on a system that does not tell.
func Total() uint64 { return least(machine.TotalMemory(), containerLimit(), processLimit()) }

// least takes 0 for no limit.
func least(limits ...uint64) (lowest uint64) {
	for _, limit := range limits {
		if limit != 0 && (lowest == 0 || limit < lowest) {
			lowest = limit
		}
	}
	return lowest
}

// Check returns an error unless the process can take so many bytes more. The
// error names the limit, and reads on from "... is".
func Check(bytes uint64) error {
	if err := checkTotals(bytes, machine.TotalMemory(), containerLimit()); err != nil {
		return err
	}
	return checkAddressSpace(bytes)
}

// checkTotals takes 0 for no limit.
func checkTotals(bytes, physical, container uint64) error {
	switch {
	case physical != 0 && bytes > physical:
		return fmt.Errorf("more than this machine's %d MiB of memory", physical/mebibyte)
	case container != 0 && bytes+reserve > container:
		return fmt.Errorf("more than fits in this container's %d MiB of memory", container/mebibyte)
	}
	return nil
}

func containerLimit() uint64 {
	limit, err := memlimit.FromCgroup()
	if err != nil {
		return 0
	}
	return limit
}

package build

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// mostByDefault bounds the memory that a build takes unasked. More gains little.
const mostByDefault = 10 << 30

// budget returns the memory that the plan will use. asked is the user's bound,
// or zero to suit a machine that has so much in all, or zero if that is not known.
func (p *plan) budget(threads int, asked, machine int64) (int64, error) {
	least, useful := p.memoryBytes(threads)
	switch {
	case asked != 0 && asked < least:
		return 0, fmt.Errorf("these tables need at least %s of memory, and --memory allows %s", humanize.Bytes(uint64(roundUp(least))), humanize.Bytes(uint64(asked)))
	case machine != 0 && machine < least:
		return 0, fmt.Errorf("these tables need at least %s of memory, and this machine, container or job has only %s", humanize.Bytes(uint64(least)), humanize.Bytes(uint64(machine)))
	case machine != 0 && machine < min(asked, useful):
		return 0, fmt.Errorf("--memory allows %s, and this machine, container or job has only %s", humanize.Bytes(uint64(asked)), humanize.Bytes(uint64(machine)))
	case asked == 0:
		// A laptop of 8 GiB gives 3, and has room left for its system and a browser.
		asked = max(min(machine/8*3, mostByDefault), least)
	}
	return min(asked, useful), nil
}

// checkDisk refuses a plan for which the disk has too little room.
func (p *plan) checkDisk() error {
	if free, known := p.freeDiskBytes(); known && free < p.diskBytes() {
		return fmt.Errorf("the disk of %s has only %s free", p.where.Dir, humanize.Bytes(uint64(free)))
	}
	return nil
}

// roundUp leaves two digits, so that the size can be typed as it is shown and be enough.
func roundUp(bytes int64) int64 {
	unit := int64(1)
	for bytes/unit >= 100 {
		unit *= 10
	}
	return (bytes + unit - 1) / unit * unit
}

// ParseSize reads a size with its unit, such as "12GiB" or "500 MB".
func ParseSize(text string) (int64, error) {
	bytes, err := humanize.ParseBytes(text)
	if err != nil || bytes < 1e6 || bytes > 1<<60 {
		return 0, fmt.Errorf("a size is a number and a unit, such as 8GiB or 500MB, not %q", excerpt.Of(text))
	}
	return int64(bytes), nil
}

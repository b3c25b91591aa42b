package tt

import "golang.org/x/sys/unix"

// adviseHugePages asks for 2 MiB pages: with small ones, most probes of a large
// table also miss the TLB. It is only advice, so a refusal does not matter.
func adviseHugePages(memory []byte) {
	if len(memory) >= 4<<20 {
		_ = unix.Madvise(memory, unix.MADV_HUGEPAGE)
	}
}

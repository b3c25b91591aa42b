package tt

import (
	"math/rand/v2"
	"sync"
	"testing"
)

func TestStoreProbeAgeClear(t *testing.T) {
	table, entry := New(1<<12), Entry{Data: dataMask, Depth: 255}
	if _, found := table.Probe(0); found {
		t.Error("an empty table holds key 0")
	}
	table.Store(7, Entry{Data: 1})
	table.Store(7, entry)
	if got, found := table.Probe(7); !found || got != entry || table.Fullness() != 3 {
		t.Errorf("probe gives %v, %v; fullness %d", got, found, table.Fullness())
	}
	table.Age()
	if got, _ := table.Probe(7); !got.Stale || table.Fullness() != 0 {
		t.Errorf("after Age: %v; fullness %d", got, table.Fullness())
	}
	table.Clear()
	if _, found := table.Probe(7); found {
		t.Error("the entry outlived Clear")
	}
}

func TestShallowAndOldEntriesGiveWay(t *testing.T) {
	table := New(0) // one bucket
	kept := func(key uint64) bool { _, found := table.Probe(key); return found }
	table.Store(1, Entry{Depth: 12})
	for range 3 {
		table.Age()
	}
	for key, depth := range []uint8{9, 3, 8} {
		table.Store(uint64(key)+2, Entry{Depth: depth})
	}
	table.Store(5, Entry{Depth: 5})
	if kept(1) || !kept(3) {
		t.Error("the old entry should have gone first")
	}
	table.Store(6, Entry{Depth: 1})
	if kept(3) || !kept(2) || !kept(4) || !kept(5) || !kept(6) {
		t.Error("the shallowest entry should have gone next")
	}
}

func TestRacingWritersNeverMixEntries(t *testing.T) {
	table := New(0)
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Go(func() {
			random, hits := rand.New(rand.NewPCG(seed, 0)), 0
			for range 100000 {
				key := (1 + random.Uint64N(8)) * 0x9E3779B97F4A7C15
				want := Entry{Data: key * key >> 16, Depth: uint8(key)}
				if got, found := table.Probe(key); found && got != want {
					t.Errorf("key %x holds %v", key, got)
					return
				} else if found {
					hits++
				}
				table.Store(key, want)
			}
			if hits == 0 {
				t.Error("no probe hit")
			}
		})
	}
	group.Wait()
}

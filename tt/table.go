// Package tt is a transposition table: a fixed-size cache of search results
// that any number of goroutines share without locks.
//
// A slot is two atomic words, the entry and the key XORed with it. Two writers
// may interleave, but then the pair fits no key and reads as a miss. So a race
// can lose an entry, which costs only time, and can never mix two of them.
package tt

import (
	"math/bits"
	"sync/atomic"
	"unsafe"
)

// Entry is what the table remembers about a position.
type Entry struct {
	// Data is the caller's own record. Its low 48 bits are kept.
	Data uint64
	// Depth measures the work behind the entry. Deeper entries are kept longer.
	Depth uint8
	// Stale is set by Probe when the entry was stored before the last call of Age.
	Stale bool
}

type slot struct{ check, word atomic.Uint64 }

// bucket fills one cache line.
type bucket [4]slot

const (
	bucketBytes = int(unsafe.Sizeof(bucket{}))
	dataMask    = 1<<48 - 1
	depthShift  = 48
	ageShift    = 56
	// agePenalty is the depth that an entry is deemed to lose with each search.
	agePenalty = 4
)

// Table is a transposition table. Probe, Store, Prefetch and Fullness are safe
// for concurrent use; Age and Clear need the table to themselves.
type Table struct {
	buckets []bucket
	age     uint8
}

// New returns an empty table of about the given size.
func New(bytes int) *Table {
	buckets := make([]bucket, max(bytes/bucketBytes, 1))
	adviseHugePages(unsafe.Slice((*byte)(unsafe.Pointer(&buckets[0])), len(buckets)*bucketBytes))
	return &Table{buckets: buckets}
}

// Clear returns the table to the state in which New made it. It touches every
// page, so the next search pays for no page faults.
func (t *Table) Clear() {
	clear(t.buckets)
	t.age = 0
}

// Age marks the start of a search: entries stored so far give way more readily.
func (t *Table) Age() { t.age++ }

func (t *Table) bucket(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

// Prefetch starts to load a key's bucket, to hide the wait behind other work.
func (t *Table) Prefetch(key uint64) { prefetch(t.bucket(key)) }

// Probe returns a copy of the entry stored under key.
func (t *Table) Probe(key uint64) (Entry, bool) {
	b := t.bucket(key)
	for i := range b {
		if word := b[i].word.Load(); b[i].check.Load()^word == key && word != 0 {
			return Entry{word & dataMask, uint8(word >> depthShift), uint8(word>>ageShift) != t.age}, true
		}
	}
	return Entry{}, false
}

// Store puts an entry under key, in place of the key's old entry or else of
// the least useful one in its bucket.
func (t *Table) Store(key uint64, e Entry) {
	b := t.bucket(key)
	victim, least := 0, 1<<30
	for i := range b {
		word := b[i].word.Load()
		if word == 0 || b[i].check.Load()^word == key {
			victim = i
			break
		}
		if worth := int(uint8(word>>depthShift)) - agePenalty*int(t.age-uint8(word>>ageShift)); worth < least {
			victim, least = i, worth
		}
	}
	word := e.Data&dataMask | uint64(e.Depth)<<depthShift | uint64(t.age)<<ageShift
	b[victim&3].word.Store(word)
	b[victim&3].check.Store(key ^ word)
}

// Fullness estimates how many slots in a thousand were written since the last call of Age.
func (t *Table) Fullness() int {
	sample := t.buckets[:min(len(t.buckets), 64)]
	used := 0
	for i := range sample {
		for j := range sample[i] {
			if word := sample[i][j].word.Load(); word != 0 && uint8(word>>ageShift) == t.age {
				used++
			}
		}
	}
	return 1000 * used / (len(sample) * len(bucket{}))
}

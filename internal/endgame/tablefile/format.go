// Package tablefile reads and writes the files of endgame tables, which
// docs/internals/table-format.md describes. It writes version 2, which is the
// smaller. It reads version 1 too, which is quicker to decode and is that of
// the embedded tables. No other package knows the difference.
package tablefile

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// Kind says what a table holds.
type Kind uint8

// The kinds of table.
const (
	Values    Kind = iota // win, loss or draw
	Distances             // plies from a win to the next capture, step of a man or end
)

// ID names a table.
type ID struct {
	Kind  Kind
	Split index.Split
}

// FileName returns the name of the table's file.
func (id ID) FileName() string {
	if id.Kind == Distances {
		return id.Split.String() + ".dist"
	}
	return id.Split.String() + ".wld"
}

// BlockKey returns a well-mixed number that no other block of any table has. It is never zero.
func (id ID) BlockKey(number int) uint64 {
	// Both steps can be undone, so different blocks keep different keys.
	key := (uint64(number)<<17 | uint64(id.Kind)<<16 | uint64(id.Split.Key())) * 0x9E3779B97F4A7C15
	return key ^ key>>32
}

// StoresDistances reports whether a split has a table of distances. With few
// kings they are quickly worked out during play.
func StoresDistances(s index.Split) bool { return s.AllKings() >= max(4, s.Pieces()-2) }

// TablesOf lists the tables of some splits.
func TablesOf(splits ...index.Split) []ID {
	var ids []ID
	for _, split := range splits {
		if ids = append(ids, ID{Values, split}); StoresDistances(split) {
			ids = append(ids, ID{Distances, split})
		}
	}
	return ids
}

const (
	magic         = "KELSOEND"
	version       = 2
	checksumBytes = 4
	// maxBlockBytes is more than any encoding of a block can take.
	maxBlockBytes = 3 * BlockPlaces
)

// header begins a file. It is written field by field, little-endian.
type header struct {
	Magic          [len(magic)]byte
	Version        uint16
	ID             ID
	Tally          Tally
	DirectoryBytes uint32
}

// entry is a directory's word on some places: twice the length of their
// encoding or, if they have one value throughout and no bytes, twice that plus one.
type entry uint32

func storedEntry(length int) entry   { return entry(length << 1) }
func uniformEntry(value uint8) entry { return entry(value)<<1 | 1 }

func (e entry) uniform() bool { return e&1 != 0 }
func (e entry) fill() uint8   { return uint8(e >> 1) }

func (e entry) length() int {
	if e.uniform() {
		return 0
	}
	return int(e >> 1)
}

// cursor reads varints. After a fault it gives zeros.
type cursor struct {
	rest   []byte
	faulty bool
}

func (c *cursor) next(most uint64) uint64 {
	value, width := binary.Uvarint(c.rest)
	if width <= 0 || value > most {
		c.rest, c.faulty = nil, true
		return 0
	}
	c.rest = c.rest[width:]
	return value
}

// blockChecksum ties a block's bytes to its table and number, so that sound
// data in the wrong place is caught too.
func blockChecksum(id ID, number int, data []byte) uint32 {
	seed := uint32(id.Split.Key())<<16 ^ uint32(id.Kind)<<31 ^ uint32(number)
	return crc32.Update(seed, crc32.IEEETable, data)
}

var byteOrder = binary.LittleEndian

// Package tablefile reads and writes the files of endgame tables.
// docs/endgame-format.md describes them.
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

// StoresDistances reports whether a split has a table of distances. With three
// kings or fewer they are quickly worked out during play, and beyond six pieces
// they would take gigabytes.
func StoresDistances(s index.Split) bool { return s.AllKings() >= 4 && s.Pieces() <= 6 }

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
	version       = 1
	checksumBytes = 4
	// maxBlockBytes is more than either encoding of a block can take.
	maxBlockBytes = 2 * BlockPlaces
)

// header begins a file. It is written field by field, little-endian.
type header struct {
	Magic          [len(magic)]byte
	Version        uint16
	ID             ID
	Tally          Tally
	DirectoryBytes uint32
}

// packed is a block as it is stored: its encoding, or if it has one value
// throughout, no bytes and that value.
type packed struct {
	bytes []byte
	fill  uint8
}

// blockChecksum ties a block's bytes to its table and number, so that sound
// data in the wrong place is caught too.
func blockChecksum(id ID, number int, data []byte) uint32 {
	seed := uint32(id.Split.Key())<<16 ^ uint32(id.Kind)<<31 ^ uint32(number)
	return crc32.Update(seed, crc32.IEEETable, data)
}

var byteOrder = binary.LittleEndian

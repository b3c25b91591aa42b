package tablefile

import (
	"encoding/binary"
	"slices"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// Contents is all that the generator has found of a tile.
type Contents struct {
	Tile index.Tile
	// Lost and NotWon cover all the valid places. Quiet and Threatened are as in [index.Masks].
	Lost, NotWon, Quiet, Threatened *plane.Plane
	// Positions is the number of valid places.
	Positions int
	// Plies has, if distances are stored, each quiet win's distance less one: by strip, word, row and column.
	Plies []uint8
	// LongestWin is the greatest distance of a quiet win.
	LongestWin int
}

// Record is a tile as it is stored.
type Record struct {
	ID           ID
	Tile         index.Tile
	tally, quiet Tally
	bytes        []byte
}

// recorder puts a record together.
type recorder struct {
	Record
	count          int
	entries, pages []byte
}

func newRecorder(id ID, t index.Tile) *recorder { return &recorder{Record: Record{ID: id, Tile: t}} }

// addPage takes a page's bytes, or none and its one value.
func (r *recorder) addPage(data []byte, fill uint8) {
	said := uniformEntry(fill)
	if data != nil {
		said = storedEntry(len(data))
		r.pages = byteOrder.AppendUint32(append(r.pages, data...), blockChecksum(r.ID, pageNumber(r.Tile, r.count), data))
	}
	r.entries = binary.AppendUvarint(r.entries, uint64(said))
	r.count++
}

func (r *recorder) finish(all, quiet Tally, m *model) Record {
	var head []byte
	for _, count := range counts(&all, &quiet) {
		head = binary.AppendUvarint(head, *count)
	}
	if head = append(head, r.entries...); m != nil && len(r.pages) > 0 {
		head = m.appendTo(head)
	}
	length, checksum := byteOrder.AppendUint32(nil, uint32(len(head))), byteOrder.AppendUint32(nil, blockChecksum(r.ID, headNumber(r.Tile), head))
	r.tally, r.quiet, r.bytes = all, quiet, slices.Concat(length, head, checksum, r.pages)
	return r.Record
}

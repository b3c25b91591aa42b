package tablefile

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"os"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// Draft is a table in the making. Its tiles are appended in a fixed order, and
// each checks itself, so whatever a crash leaves whole can be taken up again.
// The header comes last. Tiles that it has may be read while another is added.
type Draft struct {
	*File
	tiles *version2Body
	out   *os.File
	end   int64
}

// ResumeDraft keeps as many of the tiles, in their order, as a file holds whole, and cuts off the rest.
func ResumeDraft(id ID, out *os.File, order []index.Tile) (*Draft, error) {
	grid := id.Split.Grid()
	d := &Draft{File: &File{ID: id, Bytes: math.MaxInt64, path: out.Name(), file: out, data: out}, out: out}
	d.tiles = &version2Body{d.File, grid, make([]int64, grid.Tiles())}
	d.body, d.end = d.tiles, int64(binary.Size(header{}))+tileDirectoryBytes(grid)+checksumBytes
	for _, t := range order {
		h, err := d.tiles.checkTile(t, d.end)
		if err != nil {
			break
		}
		d.note(t, h.tally, h.quiet, h.end())
	}
	return d, d.failure(out.Truncate(d.end))
}

func (d *Draft) note(t index.Tile, all, quiet Tally, end int64) {
	d.Tally.Add(all)
	d.Quiet.Add(quiet)
	d.tiles.offsets[t.Number()], d.end = d.end, end
}

func (d *Draft) failure(err error) error {
	if err == nil {
		return nil
	}
	return d.fault(err)
}

// Has reports whether a tile is there.
func (d *Draft) Has(t index.Tile) bool { return d.tiles.offsets[t.Number()] != 0 }

// Add appends a tile, unless it is there.
func (d *Draft) Add(r Record) error {
	if d.Has(r.Tile) {
		return nil
	}
	if _, err := d.out.WriteAt(r.bytes, d.end); err != nil {
		return d.fault(err)
	}
	d.note(r.Tile, r.tally, r.quiet, d.end+int64(len(r.bytes)))
	return nil
}

// Sync makes what has been added outlast a power cut.
func (d *Draft) Sync() error { return d.failure(d.out.Sync()) }

// Seal writes the header, once all the tiles are there. The file is then a table.
func (d *Draft) Seal() error {
	var head []byte
	for _, part := range []any{
		header{[len(magic)]byte([]byte(magic)), version, d.ID, d.Tally, uint32(tileDirectoryBytes(d.tiles.grid))},
		tileTotals{d.Quiet, d.end},
		d.tiles.offsets,
	} {
		head, _ = binary.Append(head, byteOrder, part) // fails only for a type of no fixed size
	}
	if _, err := d.out.WriteAt(byteOrder.AppendUint32(head, crc32.ChecksumIEEE(head)), 0); err != nil {
		return d.fault(err)
	}
	return d.Sync()
}

package tablefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"iter"
	"math"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// version2Body is a record for each tile of the split's grid.
// A record is a head, and pages that each have a checksum.
type version2Body struct {
	*File
	grid    index.Grid
	offsets []int64 // by the number of the tile
}

// tileTotals begins the directory, which goes on with the offsets.
type tileTotals struct {
	Quiet Tally
	Bytes int64
}

func tileDirectoryBytes(grid index.Grid) int64 {
	return int64(binary.Size(tileTotals{}) + 8*grid.Tiles())
}

// readTileDirectory finds the tiles, which begin at start, and returns where they end.
func (f *File) readTileDirectory(directory []byte, start int64) (end int64, sound bool) {
	t := &version2Body{File: f, grid: f.ID.Split.Grid()}
	t.offsets = make([]int64, t.grid.Tiles())
	var totals tileTotals
	reader := bytes.NewReader(directory)
	if errors.Join(binary.Read(reader, byteOrder, &totals), binary.Read(reader, byteOrder, t.offsets)) != nil {
		return 0, false
	}
	for _, offset := range t.offsets {
		if offset < start || offset >= totals.Bytes {
			return 0, false
		}
	}
	f.Quiet, f.body = totals.Quiet, t
	return totals.Bytes, true
}

// pageSide is the height and the width of a page, in blocks.
const pageSide = plane.LineWords

const maxPageBytes = pageSide * pageSide * maxBlockBytes

// area is the blocks of a page.
type area struct{ strip, word, strips, words int }

func pagesDown(t index.Tile) int { return (t.Rows.Strips + pageSide - 1) / pageSide }
func pageCount(t index.Tile) int { return pagesDown(t) * plane.Columns(t.Columns.Strips) }

func pageOf(t index.Tile, strip, word int) int { return word/pageSide*pagesDown(t) + strip/pageSide }

func areaOf(t index.Tile, page int) area {
	strip, word := page%pagesDown(t)*pageSide, page/pagesDown(t)*pageSide
	return area{strip, word, min(t.Rows.Strips-strip, pageSide), min(t.Columns.Strips-word, pageSide)}
}

func (a area) count() int { return a.strips * a.words }

// number returns a block's turn within the page.
func (a area) number(strip, word int) int { return (strip-a.strip)*a.words + word - a.word }

func (a area) blocks(yield func(strip, word int) bool) {
	for number := range a.count() {
		if !yield(a.strip+number/a.words, a.word+number%a.words) {
			return
		}
	}
}

// Blocks yields the strip and the word of each block of a tile, in the order in which they are stored.
func Blocks(t index.Tile) iter.Seq2[int, int] {
	return func(yield func(strip, word int) bool) {
		for page := range pageCount(t) {
			for strip, word := range areaOf(t, page).blocks {
				if !yield(strip, word) {
					return
				}
			}
		}
	}
}

// tileHead is the beginning of a tile's record.
type tileHead struct {
	file         *version2Body
	tile         index.Tile
	tally, quiet Tally
	pages        []entry
	start        int64    // of the first page
	ends         []uint32 // of each page, from start
	model        *model   // nil if the tile needs none
}

var errMalformed = errors.New("its contents make no sense")

// headNumber and pageNumber go into the checksums.
func headNumber(t index.Tile) int { return pageNumber(t, -1) }
func pageNumber(t index.Tile, page int) int {
	return int(uint32(t.Number())*0x9E3779B1>>1) ^ (page + 1)
}

func (f *version2Body) readHead(t index.Tile, offset int64) (*tileHead, error) {
	h := &tileHead{file: f, tile: t}
	if err := h.read(offset); err != nil {
		return nil, f.damaged("tile", t.Number(), err)
	}
	return h, nil
}

func (h *tileHead) read(offset int64) error {
	prefix, err := h.file.read(offset, 4)
	if err != nil {
		return err
	}
	length, pages := int64(byteOrder.Uint32(prefix)), pageCount(h.tile)
	if length > int64(maxModelBytes+3*pages+100) {
		return errMalformed
	}
	data, err := h.file.readChecked(offset+4, length, headNumber(h.tile))
	if err != nil {
		return err
	}
	c := cursor{rest: data}
	for _, count := range counts(&h.tally, &h.quiet) {
		*count = c.next(math.MaxInt64)
	}
	h.start, h.pages, h.ends = offset+4+length+checksumBytes, make([]entry, pages), make([]uint32, pages)
	var end uint32
	for page := range pages {
		if h.pages[page] = entry(c.next(2 * maxPageBytes)); !h.pages[page].uniform() {
			end += uint32(h.pages[page].length()) + checksumBytes
		}
		h.ends[page] = end
	}
	if h.file.ID.Kind == Values && end > 0 {
		h.model = readModel(&c)
	}
	if c.faulty || len(c.rest) > 0 {
		return errMalformed
	}
	return nil
}

// counts lists the numbers with which a head begins.
func counts(all, quiet *Tally) []*uint64 {
	return []*uint64{&all.Wins, &all.Losses, &all.Draws, &all.LongestWin, &quiet.Wins, &quiet.Losses, &quiet.Draws}
}

// end returns the offset after the tile's record.
func (h *tileHead) end() int64 { return h.start + int64(h.ends[len(h.ends)-1]) }

// page returns the checked bytes of a page that is not uniform.
func (h *tileHead) page(number int) ([]byte, error) {
	length := int64(h.pages[number].length())
	data, err := h.file.readChecked(h.start+int64(h.ends[number])-checksumBytes-length, length, pageNumber(h.tile, number))
	if err != nil {
		return nil, h.damaged(err)
	}
	return data, nil
}

func (h *tileHead) damaged(err error) error { return h.file.damaged("tile", h.tile.Number(), err) }

// buffered returns the head with all its pages read at once.
func (h tileHead) buffered() (*tileHead, error) {
	data, err := h.file.read(h.start, h.end()-h.start)
	if err != nil {
		return nil, h.damaged(err)
	}
	h.start, h.file = 0, &version2Body{File: &File{ID: h.file.ID, Bytes: int64(len(data)), path: h.file.path, data: bytes.NewReader(data)}}
	return &h, nil
}

// checkTile tests the checksums of the record at an offset.
func (f *version2Body) checkTile(t index.Tile, offset int64) (*tileHead, error) {
	h, err := f.readHead(t, offset)
	if err != nil {
		return nil, err
	}
	whole, err := h.buffered()
	for page := 0; err == nil && page < len(h.pages); page++ {
		if !h.pages[page].uniform() {
			_, err = whole.page(page)
		}
	}
	return h, err
}

func (f *version2Body) check() error {
	for number, offset := range f.offsets {
		if _, err := f.checkTile(f.grid.Tile(number), offset); err != nil {
			return err
		}
	}
	return nil
}

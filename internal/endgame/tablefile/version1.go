package tablefile

import (
	"bytes"
	"errors"
	"math/bits"

	"github.com/kelso-checkers/kelso/board"
	"github.com/kelso-checkers/kelso/internal/endgame/index"
	"github.com/kelso-checkers/kelso/internal/endgame/plane"
)

// version1DistancePieces is the most pieces for which version 1 has distances.
const version1DistancePieces = 6

// version1Body is a file's places, cut into blocks.
type version1Body struct {
	*File
	offsets []int64 // of each block, and of the end
	fills   []uint8 // the value of each block that takes no bytes
}

func blocksInVersion1(split index.Split) int {
	return int((placesInVersion1(split) + BlockPlaces - 1) / BlockPlaces)
}

// readBlockDirectory finds the blocks, which begin at offset, and returns where they end.
func (f *File) readBlockDirectory(directory []byte, offset int64) (end int64, sound bool) {
	count := blocksInVersion1(f.ID.Split)
	if count > len(directory) {
		return 0, false
	}
	b, entries := &version1Body{f, make([]int64, count+1), make([]uint8, count)}, cursor{rest: directory}
	for number := range count {
		b.offsets[number] = offset
		if e := entry(entries.next(2 * maxBlockBytes)); e.uniform() {
			b.fills[number] = e.fill()
		} else {
			offset += int64(e.length()) + checksumBytes
		}
	}
	b.offsets[count], f.body = offset, b
	return offset, !entries.faulty && len(entries.rest) == 0
}

func (b *version1Body) uniform(number int) bool { return b.offsets[number] == b.offsets[number+1] }

// decodeBlock reads, checks and decodes a block that is not uniform.
func decodeBlock[T any](b *version1Body, number int, decode func([]byte) (T, error)) (block T, err error) {
	data, err := b.readChecked(b.offsets[number], b.offsets[number+1]-b.offsets[number]-checksumBytes, number)
	if err == nil {
		block, err = decode(data)
	}
	if err != nil {
		err = b.damaged("block", number, err)
	}
	return block, err
}

func (b *version1Body) values(number int, _ *Decoder) (*Block, error) {
	if b.uniform(number) {
		return &uniform[b.fills[number]&3], nil
	}
	return decodeBlock(b, number, unpackValues)
}

func (b *version1Body) distances(number int, _ *Block, decoder *Decoder) ([]uint8, error) {
	if b.uniform(number) {
		return bytes.Repeat(b.fills[number:number+1], BlockPlaces), nil
	}
	return decodeBlock(b, number, func(data []byte) ([]uint8, error) {
		distances, err := decoder.zstd().DecodeAll(data, make([]uint8, 0, BlockPlaces))
		if err == nil && len(distances) != BlockPlaces {
			err = errors.New("it has the wrong length")
		}
		return distances, err
	})
}

func (b *version1Body) check() error {
	for number := range b.fills {
		if !b.uniform(number) {
			if _, err := decodeBlock(b, number, func(data []byte) ([]byte, error) { return data, nil }); err != nil {
				return err
			}
		}
	}
	return nil
}

// tile gathers a tile's values place by place, so that new tables can be built on old ones.
func (b *version1Body) tile(t index.Tile) (BlockReader, error) {
	g := &gatherer{version1Body: b}
	g.rows = parts(t.Rows, func(l index.Placement) uint64 { return placeOf(b.ID.Split, 0, l.Turned().Men, 0, l.Turned().Kings) })
	g.columns = parts(t.Columns, func(l index.Placement) uint64 { return placeOf(b.ID.Split, l.Men, 0, l.Kings, 0) })
	return g.read, nil
}

func parts(band *index.Band, of func(index.Placement) uint64) []uint64 {
	all := make([]uint64, band.Strips*plane.Side)
	for i, l := range band.AppendPlacements(nil, 0, band.Size) {
		all[i] = of(l)
	}
	return all
}

type gatherer struct {
	*version1Body
	rows, columns []uint64 // what each adds to a place
	recent        [1 << 12]struct {
		number uint64
		block  *Block
	}
}

func (g *gatherer) read(strip, word int, masks *index.Masks, block *Outcomes) (err error) {
	columns := g.columns[word*plane.Side:]
	for row, quiet := range &masks.Quiet {
		var lost, notWon uint64
		for ; quiet != 0; quiet &= quiet - 1 {
			place := g.rows[strip*plane.Side+row] + columns[bits.TrailingZeros64(quiet)]
			number := place / BlockPlaces
			slot := &g.recent[number*0x9E3779B97F4A7C15>>52]
			if slot.block == nil || slot.number != number {
				if slot.block, err = g.values(int(number), nil); err != nil {
					return err
				}
				slot.number = number
			}
			switch slot.block.At(place) {
			case board.Loss:
				lost |= quiet & -quiet
			case board.Draw:
				notWon |= quiet & -quiet
			}
		}
		block.Lost[row], block.NotWon[row] = lost, lost|notWon
	}
	return nil
}

// Uniform reports whether a block is known to have one value throughout, so that reading it costs nothing.
func (f *File) Uniform(number int) bool {
	b, old := f.body.(*version1Body)
	return old && b.uniform(number)
}

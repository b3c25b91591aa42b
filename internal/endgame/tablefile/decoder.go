package tablefile

import (
	"sync"
	"sync/atomic"

	"github.com/klauspost/compress/zstd"
)

const headSlotBits = 9

// Decoder holds what the decoding of single blocks shares. It is safe for concurrent use, and needs no closing.
type Decoder struct {
	heads [1 << headSlotBits]atomic.Pointer[tileHead]
	zstd  func() *zstd.Decoder
}

// NewDecoder returns a Decoder.
func NewDecoder() *Decoder {
	return &Decoder{zstd: sync.OnceValue(func() *zstd.Decoder {
		// Only a bad option makes NewReader fail.
		decoder, _ := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxMemory(1<<20))
		return decoder
	})}
}

// head returns the head of a tile, and keeps it until another needs its slot.
func (d *Decoder) head(f *version2Body, number int) (*tileHead, error) {
	slot := &d.heads[f.ID.BlockKey(number)>>(64-headSlotBits)]
	if h := slot.Load(); h != nil && h.file == f && h.tile.Number() == number {
		return h, nil
	}
	h, err := f.readHead(f.grid.Tile(number), f.offsets[number])
	if err == nil {
		slot.Store(h)
	}
	return h, err
}

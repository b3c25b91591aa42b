package tablefile

import (
	"bytes"
	"errors"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// packDistances encodes a block of distances as a Zstandard frame. Places that
// need none, marked by zero, repeat the distance before them.
func packDistances(encoder *zstd.Encoder, distances []uint8) packed {
	first := slices.IndexFunc(distances, func(plies uint8) bool { return plies != 0 })
	if first < 0 {
		return packed{}
	}
	filled := make([]uint8, BlockPlaces)
	copy(filled, distances)
	previous := distances[first]
	for i, plies := range filled {
		if plies != 0 {
			previous = plies
		}
		filled[i] = previous
	}
	if bytes.Count(filled, filled[:1]) == len(filled) {
		return packed{fill: previous}
	}
	return packed{bytes: encoder.EncodeAll(filled, nil)}
}

// Unpacker decodes blocks of distances. It is safe for concurrent use.
type Unpacker struct{ decoder *zstd.Decoder }

// NewUnpacker returns an Unpacker. It needs no closing.
func NewUnpacker() Unpacker {
	// Only a bad option makes NewReader fail.
	decoder, _ := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderMaxMemory(1<<20))
	return Unpacker{decoder}
}

func (u Unpacker) unpack(data []byte) ([]uint8, error) {
	distances, err := u.decoder.DecodeAll(data, make([]uint8, 0, BlockPlaces))
	if err == nil && len(distances) != BlockPlaces {
		err = errors.New("it has the wrong length")
	}
	return distances, err
}

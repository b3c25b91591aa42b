package bookfile

import (
	"encoding/binary"
	"hash/crc32"
	"slices"

	"github.com/klauspost/compress/zstd"
)

const (
	magic   = "KELSOBK\n"
	version = 2

	headerBytes   = len(magic) + 3*4
	pageLineBytes = 23
	checksumBytes = 4
	// maxBodyBytes leaves room for the most entries with a dozen moves each.
	maxBodyBytes = 1 << 30
	// Books pack to about a third. Beyond a small size, records that pack
	// to less than a tenth are no book, and are refused before they take memory.
	maxExpansion   = 10
	smallBodyBytes = 128 << 10
)

var order = binary.LittleEndian

// Encode returns the bytes of the book's file.
func (c *Contents) Encode() []byte {
	// Only an invalid option can make NewWriter fail.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderCRC(false), zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedBestCompression))
	defer encoder.Close()
	directory := append(order.AppendUint16(nil, uint16(len(c.Network))), c.Network...)
	var pages, records []byte
	for entries := range slices.Chunk(c.Entries, pageEntries) {
		records = records[:0]
		for i := range entries {
			records = entries[i].appendTo(records)
		}
		frame, first := encoder.EncodeAll(records, nil), entries[0].Position
		directory = append(appendSquares(directory, first), byte(first.Turn()))
		directory = order.AppendUint16(directory, uint16(len(entries)))
		directory = order.AppendUint32(directory, uint32(len(frame)))
		directory = order.AppendUint32(directory, uint32(len(records)))
		pages = append(pages, frame...)
	}
	return wrap(directory, pages)
}

// wrap adds the header and the checksum.
func wrap(directory, pages []byte) []byte {
	file := order.AppendUint32([]byte(magic), version)
	file = order.AppendUint32(file, uint32(len(directory)))
	file = order.AppendUint32(file, uint32(len(pages)))
	file = slices.Concat(file, directory, pages)
	return order.AppendUint32(file, crc32.ChecksumIEEE(file))
}

package bookfile

import (
	"encoding/binary"
	"hash/crc32"

	"github.com/klauspost/compress/zstd"

	"github.com/kelso-checkers/kelso/board"
)

const (
	magic   = "KELSOBK\n"
	version = 1

	headerBytes   = len(magic) + 3*4
	checksumBytes = 4
	entryBytes    = 19
	moveBytes     = 12
	// maxBodyBytes leaves room for the most entries with a dozen moves each.
	maxBodyBytes = 1 << 30
	// Books pack to about a third. Beyond a small size, a body that packs
	// to less than a tenth is no book, and is refused before it takes memory.
	maxExpansion   = 10
	smallBodyBytes = 128 << 10
)

var order = binary.LittleEndian

// Encode returns the bytes of the book's file.
func (c *Contents) Encode() []byte {
	body := order.AppendUint16(nil, uint16(len(c.Network)))
	body = append(body, c.Network...)
	for i := range c.Entries {
		body = c.Entries[i].appendTo(body)
	}
	return wrap(body)
}

// wrap compresses a body, and puts the header and the checksum round it.
func wrap(body []byte) []byte {
	// Only an invalid option can make NewWriter fail.
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderCRC(false), zstd.WithEncoderConcurrency(1), zstd.WithEncoderLevel(zstd.SpeedBetterCompression))
	defer encoder.Close()
	packed := encoder.EncodeAll(body, nil)

	file := order.AppendUint32([]byte(magic), version)
	file = order.AppendUint32(file, uint32(len(packed)))
	file = order.AppendUint32(file, uint32(len(body)))
	file = append(file, packed...)
	return order.AppendUint32(file, crc32.ChecksumIEEE(file))
}

func (e *Entry) appendTo(body []byte) []byte {
	body = order.AppendUint32(body, e.Position.Pieces(board.Black))
	body = order.AppendUint32(body, e.Position.Pieces(board.White))
	body = order.AppendUint32(body, e.Position.Kings())
	body = order.AppendUint32(body, e.Nodes)
	body = append(body, byte(e.Position.Turn()), e.Ply, byte(len(e.Moves)))
	for _, m := range e.Moves {
		body = append(body, byte(m.Move.From()), byte(m.Move.To()))
		body = order.AppendUint32(body, m.Move.Captured())
		body = order.AppendUint16(body, uint16(m.Score))
		body = order.AppendUint16(body, uint16(m.Value))
		body = append(body, m.Lag, byte(m.Basis))
	}
	return body
}

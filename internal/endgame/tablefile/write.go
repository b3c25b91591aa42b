package tablefile

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/sync/errgroup"

	"github.com/kelso-checkers/kelso/internal/endgame/index"
)

// Table is a whole table, compressed and ready to be written.
type Table struct {
	ID     ID
	tally  Tally
	blocks []packed
}

// PackValues compresses a split's values. Places that are Unknown may read back as anything.
func PackValues(ctx context.Context, split index.Split, tally Tally, values []Block, threads int) (*Table, error) {
	return pack(ctx, ID{Values, split}, tally, threads, func(number int) packed { return packValues(&values[number]) })
}

// PackDistances compresses a split's distances. Places that are zero may read back as anything.
func PackDistances(ctx context.Context, split index.Split, tally Tally, distances []uint8, threads int) (*Table, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderCRC(false), zstd.WithEncoderConcurrency(threads), zstd.WithWindowSize(BlockPlaces))
	if err != nil {
		return nil, err
	}
	return pack(ctx, ID{Distances, split}, tally, threads, func(number int) packed {
		rest := distances[number*BlockPlaces:]
		return packDistances(encoder, rest[:min(len(rest), BlockPlaces)])
	})
}

func pack(ctx context.Context, id ID, tally Tally, threads int, encode func(number int) packed) (*Table, error) {
	t := &Table{id, tally, make([]packed, Blocks(id.Split.Size()))}
	var group errgroup.Group
	for first := range threads {
		group.Go(func() error {
			for number := first; number < len(t.blocks) && ctx.Err() == nil; number += threads {
				t.blocks[number] = encode(number)
			}
			return ctx.Err()
		})
	}
	return t, group.Wait()
}

// Write writes the table's file.
func (t *Table) Write(w io.Writer) error {
	var directory []byte
	for _, b := range t.blocks {
		if b.bytes == nil {
			directory = binary.AppendUvarint(directory, uint64(b.fill)<<1|1)
		} else {
			directory = binary.AppendUvarint(directory, uint64(len(b.bytes))<<1)
		}
	}
	head, err := binary.Append(nil, byteOrder, header{[len(magic)]byte([]byte(magic)), version, t.ID, t.tally, uint32(len(directory))})
	if err != nil {
		return err
	}
	head = append(head, directory...)
	if _, err := w.Write(byteOrder.AppendUint32(head, crc32.ChecksumIEEE(head))); err != nil {
		return err
	}
	for number, b := range t.blocks {
		if b.bytes == nil {
			continue
		}
		if _, err := w.Write(byteOrder.AppendUint32(b.bytes, blockChecksum(t.ID, number, b.bytes))); err != nil {
			return err
		}
	}
	return nil
}

package tablefile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"path/filepath"
)

// Folder is a place that holds table files.
type Folder struct {
	Files fs.FS  // its files must implement io.ReaderAt
	Name  string // for messages
}

// File is an open table. It is safe for concurrent use.
type File struct {
	ID    ID
	Tally Tally
	Bytes int64

	path    string
	file    fs.File
	data    io.ReaderAt
	offsets []int64 // of each block, and of the end
	fills   []uint8 // the value of each block that takes no bytes
}

// Open opens a table and checks all of it but the blocks, which are checked as they are read.
func (folder Folder) Open(id ID) (*File, error) {
	f := &File{ID: id, path: filepath.Join(folder.Name, id.FileName())}
	// Looking first keeps a named pipe from blocking the open.
	info, err := fs.Stat(folder.Files, id.FileName())
	if err != nil {
		return nil, f.fault(err)
	}
	if !info.Mode().IsRegular() {
		return nil, f.fault(errors.New("not a regular file"))
	}
	if f.file, err = folder.Files.Open(id.FileName()); err != nil {
		return nil, f.fault(err)
	}
	f.data, f.Bytes = f.file.(io.ReaderAt), info.Size()
	if err := f.readHead(); err != nil {
		f.Close()
		return nil, f.fault(err)
	}
	return f, nil
}

// Close releases the file.
func (f *File) Close() { _ = f.file.Close() }

// Path returns the file's name as messages give it.
func (f *File) Path() string { return f.path }

// fault puts the file's name before an error.
func (f *File) fault(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("endgame table %s: %w", f.path, err)
}

var errTruncated = errors.New("the file is truncated")

func (f *File) read(offset, length int64) ([]byte, error) {
	if offset+length > f.Bytes {
		return nil, errTruncated
	}
	data := make([]byte, length)
	switch n, err := f.data.ReadAt(data, offset); {
	case n == len(data):
		return data, nil
	case errors.Is(err, io.EOF):
		return nil, errTruncated
	default:
		return nil, err
	}
}

func (f *File) readHeader() (h header, err error) {
	size := int64(binary.Size(h))
	data, err := f.read(0, min(size, f.Bytes))
	switch {
	case err != nil:
		return h, err
	case !bytes.HasPrefix([]byte(magic), data[:min(len(data), len(magic))]):
		return h, errors.New("not a Kelso endgame table")
	}
	if _, err := binary.Decode(data, byteOrder, &h); err != nil {
		return h, errTruncated
	}
	if h.Version != version {
		return h, fmt.Errorf("the file has format version %d, and this Kelso reads version %d", h.Version, version)
	}
	return h, nil
}

func (f *File) readHead() error {
	h, err := f.readHeader()
	if err != nil {
		return err
	}
	errDamaged := errors.New("the header is damaged")
	if int64(h.DirectoryBytes) > 3*int64(Blocks(f.ID.Split.Size())) && h.ID == f.ID {
		return errDamaged
	}
	start := int64(binary.Size(h))
	end := start + int64(h.DirectoryBytes)
	head, err := f.read(0, end+checksumBytes)
	switch {
	case err != nil:
		return err
	case crc32.ChecksumIEEE(head[:end]) != byteOrder.Uint32(head[end:]):
		return errDamaged
	case h.ID != f.ID:
		return fmt.Errorf("the file holds another table, %s", h.ID.FileName())
	case !f.readDirectory(head[start:end], end+checksumBytes):
		return errDamaged
	}
	f.Tally = h.Tally
	switch want := f.offsets[f.Blocks()]; {
	case f.Bytes < want:
		return fmt.Errorf("%w: it has %d bytes of %d", errTruncated, f.Bytes, want)
	case f.Bytes > want:
		return fmt.Errorf("the file has %d bytes, and should have %d", f.Bytes, want)
	}
	return nil
}

// readDirectory finds the blocks, which begin at offset, and reports whether the directory is sound.
func (f *File) readDirectory(directory []byte, offset int64) bool {
	blocks := Blocks(f.ID.Split.Size())
	if blocks > len(directory) {
		return false
	}
	f.offsets, f.fills = make([]int64, blocks+1), make([]uint8, blocks)
	for number := range blocks {
		entry, width := binary.Uvarint(directory)
		if width <= 0 || entry>>1 > maxBlockBytes {
			return false
		}
		f.offsets[number], directory = offset, directory[width:]
		if entry&1 != 0 {
			f.fills[number] = uint8(entry >> 1)
		} else {
			offset += int64(entry>>1) + checksumBytes
		}
	}
	f.offsets[blocks] = offset
	return len(directory) == 0
}

// Blocks returns the number of blocks in the table.
func (f *File) Blocks() int { return len(f.fills) }

// Uniform reports whether a block has one value throughout, so that reading it costs nothing.
func (f *File) Uniform(number int) bool { return f.offsets[number] == f.offsets[number+1] }

// readBlock returns the checked bytes of a block that is not uniform.
func (f *File) readBlock(number int) ([]byte, error) {
	data, err := f.read(f.offsets[number], f.offsets[number+1]-f.offsets[number])
	if err != nil {
		return nil, f.fault(err)
	}
	end := len(data) - checksumBytes
	if blockChecksum(f.ID, number, data[:end]) != byteOrder.Uint32(data[end:]) {
		return nil, f.damagedBlock(number, errors.New("its checksum does not match"))
	}
	return data[:end], nil
}

func (f *File) damagedBlock(number int, err error) error {
	return f.fault(fmt.Errorf("block %d is damaged: %w", number, err))
}

// Values returns a block of a table of values. The caller must not change it.
func (f *File) Values(number int) (*Block, error) {
	if f.Uniform(number) {
		return &uniform[f.fills[number]&3], nil
	}
	data, err := f.readBlock(number)
	if err != nil {
		return nil, err
	}
	block, err := unpackValues(data)
	if err != nil {
		return nil, f.damagedBlock(number, err)
	}
	return block, nil
}

// Distances returns a block of a table of distances.
func (f *File) Distances(number int, unpacker Unpacker) ([]uint8, error) {
	if f.Uniform(number) {
		return bytes.Repeat(f.fills[number:number+1], BlockPlaces), nil
	}
	data, err := f.readBlock(number)
	if err != nil {
		return nil, err
	}
	distances, err := unpacker.unpack(data)
	if err != nil {
		return nil, f.damagedBlock(number, err)
	}
	return distances, nil
}

// Check opens a table and tests the checksum of every block.
func (folder Folder) Check(id ID) error {
	f, err := folder.Open(id)
	if err != nil {
		return err
	}
	defer f.Close()
	for number := range f.Blocks() {
		if !f.Uniform(number) {
			if _, err := f.readBlock(number); err != nil {
				return err
			}
		}
	}
	return nil
}

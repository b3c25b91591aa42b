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

	"github.com/kelso-checkers/kelso/internal/endgame/index"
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
	// Quiet counts the positions without a capture. It is zero in version 1.
	Quiet Tally
	Bytes int64

	path string
	file fs.File
	data io.ReaderAt
	body body
}

// body is what differs between the versions.
type body interface {
	values(number int, decoder *Decoder) (*Block, error)
	distances(number int, values *Block, decoder *Decoder) ([]uint8, error)
	tile(t index.Tile) (BlockReader, error)
	check() error
}

// Open opens a table and checks all of it but the blocks, which are checked as they are read.
func (folder Folder) Open(id ID) (*File, error) {
	f, err := folder.open(id)
	if err != nil {
		return nil, err
	}
	h, err := f.readHeader()
	if err == nil {
		err = f.readDirectory(h)
	}
	if err == nil && id.Kind == Distances {
		if beside := folder.valuesVersion(id.Split); beside != 0 && beside != h.Version {
			err = errors.New("its format version is not that of the values beside it")
		}
	}
	if err != nil {
		f.Close()
		return nil, f.fault(err)
	}
	return f, nil
}

// TablesOf lists the tables that a split should have in this folder.
func (folder Folder) TablesOf(split index.Split) []ID {
	ids := TablesOf(split)
	if len(ids) > 1 && split.Pieces() > version1DistancePieces && folder.valuesVersion(split) == 1 {
		return ids[:1]
	}
	return ids
}

// valuesVersion returns the version of a split's values, or 0 if it cannot be read.
func (folder Folder) valuesVersion(split index.Split) uint16 {
	f, err := folder.open(ID{Values, split})
	if err != nil {
		return 0
	}
	defer f.Close()
	if h, err := f.readHeader(); err == nil {
		return h.Version
	}
	return 0
}

func (folder Folder) open(id ID) (*File, error) {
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
	return f, nil
}

// Close releases the file.
func (f *File) Close() { _ = f.file.Close() }

// fault puts the file's name before an error.
func (f *File) fault(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("endgame table %s: %w", f.path, err)
}

var (
	errTruncated     = errors.New("the file is truncated")
	errDamagedHeader = errors.New("the header is damaged")
	errChecksum      = errors.New("its checksum does not match")
)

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
	if h.Version < 1 || h.Version > version {
		return h, fmt.Errorf("the file has format version %d, and this Kelso reads up to version %d", h.Version, version)
	}
	return h, nil
}

func (f *File) readDirectory(h header) error {
	if h.ID == f.ID && int64(h.DirectoryBytes) > longestDirectory(h) {
		return errDamagedHeader
	}
	start := int64(binary.Size(h))
	end := start + int64(h.DirectoryBytes)
	head, err := f.read(0, end+checksumBytes)
	switch {
	case err != nil:
		return err
	case crc32.ChecksumIEEE(head[:end]) != byteOrder.Uint32(head[end:]):
		return errDamagedHeader
	case h.ID != f.ID:
		return fmt.Errorf("the file holds another table, %s", h.ID.FileName())
	}
	f.Tally = h.Tally
	parse := f.readTileDirectory
	if h.Version == 1 {
		parse = f.readBlockDirectory
	}
	switch want, sound := parse(head[start:end], end+checksumBytes); {
	case !sound:
		return errDamagedHeader
	case f.Bytes < want:
		return fmt.Errorf("%w: it has %d bytes of %d", errTruncated, f.Bytes, want)
	case f.Bytes > want:
		return fmt.Errorf("the file has %d bytes, and should have %d", f.Bytes, want)
	}
	return nil
}

func longestDirectory(h header) int64 {
	if h.Version == 1 {
		return 3 * int64(blocksInVersion1(h.ID.Split))
	}
	return tileDirectoryBytes(h.ID.Split.Grid())
}

// readChecked returns some bytes, which the checksum for a number must follow.
func (f *File) readChecked(offset, length int64, number int) ([]byte, error) {
	data, err := f.read(offset, length+checksumBytes)
	if err != nil {
		return nil, err
	}
	if blockChecksum(f.ID, number, data[:length]) != byteOrder.Uint32(data[length:]) {
		return nil, errChecksum
	}
	return data[:length], nil
}

// damaged names the part of the file in which an error arose.
func (f *File) damaged(part string, number int, err error) error {
	if _, ok := errors.AsType[*fs.PathError](err); ok || errors.Is(err, errTruncated) {
		return f.fault(err)
	}
	return f.fault(fmt.Errorf("%s %d is damaged: %w", part, number, err))
}

// Layout returns where the positions are.
func (f *File) Layout() Layout {
	if t, ok := f.body.(*version2Body); ok {
		return Layout{f.ID.Split, t.grid}
	}
	return Layout{Split: f.ID.Split}
}

// Values returns a block of a table of values. The caller must not change it.
func (f *File) Values(number int, decoder *Decoder) (*Block, error) {
	return f.body.values(number, decoder)
}

// Distances returns a block of a table of distances, given the same block of the values.
func (f *File) Distances(number int, values *Block, decoder *Decoder) ([]uint8, error) {
	return f.body.distances(number, values, decoder)
}

// Tile opens a tile of a table of values.
func (f *File) Tile(t index.Tile) (BlockReader, error) { return f.body.tile(t) }

// Check opens a table and tests all its checksums.
func (folder Folder) Check(id ID) error {
	f, err := folder.Open(id)
	if err != nil {
		return err
	}
	defer f.Close()
	return f.body.check()
}

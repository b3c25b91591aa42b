package bookfile

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"

	"github.com/klauspost/compress/zstd"
)

var errCutShort = errors.New("it is cut short")

// Load reads a book's file. Its errors name the file.
func Load(path string) (*Contents, error) {
	contents, err := load(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, fmt.Errorf("book %s: %w", path, err)
	}
	return contents, nil
}

func load(path string) (*Contents, error) {
	// Opening a pipe could block for ever.
	if info, err := os.Stat(path); err != nil {
		return nil, err
	} else if !info.Mode().IsRegular() {
		return nil, errors.New("not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file)
}

// Read decodes a book of either version, and checks all of it.
func Read(r io.Reader) (*Contents, error) {
	file, err := io.ReadAll(io.LimitReader(r, int64(headerBytes)))
	if err != nil {
		return nil, err
	}
	h, err := parseHeader(file)
	if err != nil {
		return nil, err
	}
	// One byte more than is due shows whether the file ends where it should.
	rest, err := io.ReadAll(io.LimitReader(r, h.payloadBytes()+checksumBytes+1))
	if err != nil {
		return nil, err
	}
	if file = append(file, rest...); h.version == 1 {
		contents, err := parseVersion1(h, file)
		return contents, damaged(err)
	}
	pages, err := OpenPages(file)
	if err != nil {
		return nil, err
	}
	return pages.Contents()
}

func damaged(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("the file is damaged: %w", cause)
}

// header is the start of a file. Its lengths are those of the body, packed and
// unpacked, in version 1, and those of the directory and the pages in version 2.
type header struct {
	version uint32
	lengths [2]int64
}

func parseHeader(file []byte) (header, error) {
	switch {
	case len(file) < len(magic) || string(file[:len(magic)]) != magic:
		return header{}, errors.New(`not a Kelso book ("kelso book build" makes one)`)
	case len(file) < headerBytes:
		return header{}, damaged(errCutShort)
	}
	fields := file[len(magic):]
	h := header{order.Uint32(fields), [2]int64{int64(order.Uint32(fields[4:])), int64(order.Uint32(fields[8:]))}}
	if h.version < 1 || h.version > version {
		return header{}, fmt.Errorf("its format is version %d, and this Kelso reads only versions 1 to %d", h.version, version)
	}
	return h, nil
}

func (h header) payloadBytes() int64 {
	if h.version == 1 {
		return h.lengths[0]
	}
	return h.lengths[0] + h.lengths[1]
}

// payload returns what lies between the header and the checksum, if the length and the checksum are right.
func (h header) payload(file []byte) ([]byte, error) {
	end := int64(headerBytes) + h.payloadBytes()
	switch {
	case int64(len(file)) < end+checksumBytes:
		return nil, errCutShort
	case int64(len(file)) > end+checksumBytes:
		return nil, errors.New("it is longer than its header says")
	case crc32.ChecksumIEEE(file[:end]) != order.Uint32(file[end:]):
		return nil, errors.New("its checksum is wrong")
	}
	return file[headerBytes:end], nil
}

func parseVersion1(h header, file []byte) (*Contents, error) {
	packed, err := h.payload(file)
	if err != nil {
		return nil, err
	}
	if err := checkExpansion(h.lengths[0], h.lengths[1]); err != nil {
		return nil, err
	}
	body, err := unpack(packed, h.lengths[1])
	if err != nil {
		return nil, err
	}
	network, records, err := cutText(body)
	if err != nil {
		return nil, err
	}
	entries, err := parseEntries(records)
	if err != nil {
		return nil, err
	}
	return &Contents{network, entries}, nil
}

// cutText reads a length of two bytes, and that much text.
func cutText(data []byte) (text string, rest []byte, err error) {
	if len(data) < 2 || len(data)-2 < int(order.Uint16(data)) {
		return "", nil, errCutShort
	}
	end := 2 + int(order.Uint16(data))
	return string(data[2:end]), data[end:], nil
}

func checkExpansion(packed, unpacked int64) error {
	if limit := min(maxExpansion*packed+smallBodyBytes, maxBodyBytes); unpacked > limit {
		return fmt.Errorf("it claims to unpack to %d bytes, and the limit for its size is %d", unpacked, limit)
	}
	return nil
}

func unpack(frame []byte, size int64) ([]byte, error) {
	// Only an invalid option can make NewReader fail.
	decoder, _ := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderConcurrency(1))
	defer decoder.Close()
	data, err := decoder.DecodeAll(frame, make([]byte, 0, size))
	if err != nil || int64(len(data)) != size {
		return nil, errors.New("it does not unpack to its stated size")
	}
	return data, nil
}

package bookfile

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/kelso-checkers/kelso/board"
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

// Read decodes a book and checks all of it.
func Read(r io.Reader) (*Contents, error) {
	header, err := io.ReadAll(io.LimitReader(r, int64(headerBytes)))
	switch {
	case err != nil:
		return nil, err
	case len(header) < len(magic) || string(header[:len(magic)]) != magic:
		return nil, errors.New(`not a Kelso book ("kelso book build" makes one)`)
	case len(header) < headerBytes:
		return nil, damaged(errCutShort)
	}
	fields := header[len(magic):]
	if found := order.Uint32(fields); found != version {
		return nil, fmt.Errorf("its format is version %d, and this Kelso reads only version %d", found, version)
	}
	packedBytes, bodyBytes := int64(order.Uint32(fields[4:])), int64(order.Uint32(fields[8:]))
	// One byte more than is due shows whether the file ends where it should.
	rest, err := io.ReadAll(io.LimitReader(r, packedBytes+checksumBytes+1))
	if err != nil {
		return nil, err
	}
	body, err := unwrap(header, rest, packedBytes, bodyBytes)
	if err != nil {
		return nil, damaged(err)
	}
	contents, err := parseBody(body)
	if err != nil {
		return nil, damaged(err)
	}
	return contents, nil
}

func damaged(cause error) error { return fmt.Errorf("the file is damaged: %w", cause) }

func unwrap(header, rest []byte, packedBytes, bodyBytes int64) ([]byte, error) {
	switch due := packedBytes + checksumBytes; {
	case int64(len(rest)) < due:
		return nil, errCutShort
	case int64(len(rest)) > due:
		return nil, errors.New("it is longer than its header says")
	}
	packed := rest[:packedBytes]
	if crc32.Update(crc32.ChecksumIEEE(header), crc32.IEEETable, packed) != order.Uint32(rest[packedBytes:]) {
		return nil, errors.New("its checksum is wrong")
	}
	if limit := min(maxExpansion*packedBytes+smallBodyBytes, maxBodyBytes); bodyBytes > limit {
		return nil, fmt.Errorf("it claims to unpack to %d bytes, and the limit for its size is %d", bodyBytes, limit)
	}
	// Only an invalid option can make NewReader fail.
	decoder, _ := zstd.NewReader(nil, zstd.WithDecodeAllCapLimit(true), zstd.WithDecoderConcurrency(1))
	defer decoder.Close()
	body, err := decoder.DecodeAll(packed, make([]byte, 0, bodyBytes))
	if err != nil || int64(len(body)) != bodyBytes {
		return nil, errors.New("it does not unpack to its stated size")
	}
	return body, nil
}

func parseBody(body []byte) (*Contents, error) {
	if len(body) < 2 || len(body)-2 < int(order.Uint16(body)) {
		return nil, errCutShort
	}
	end := 2 + int(order.Uint16(body))
	c := &Contents{Network: string(body[2:end])}
	for body = body[end:]; len(body) > 0; {
		entry, err := parseEntry(body)
		count := len(c.Entries)
		if err == nil && count > 0 && Compare(c.Entries[count-1].Position, entry.Position) >= 0 {
			err = errors.New("it is out of order")
		}
		if err != nil {
			return nil, fmt.Errorf("position %d: %w", count+1, err)
		}
		c.Entries = append(c.Entries, entry)
		body = body[entryBytes+moveBytes*len(entry.Moves):]
	}
	return c, nil
}

func parseEntry(data []byte) (Entry, error) {
	if len(data) < entryBytes || len(data) < entryBytes+moveBytes*int(data[18]) {
		return Entry{}, errCutShort
	}
	turn, ply, count := board.Color(data[16]), data[17], data[18]
	if turn > board.White || count == 0 {
		return Entry{}, errors.New("it lacks a side to move, or any move")
	}
	position, err := board.NewPosition(order.Uint32(data), order.Uint32(data[4:]), order.Uint32(data[8:]), turn)
	if err != nil {
		return Entry{}, err
	}
	entry := Entry{Position: position, Ply: ply, Nodes: order.Uint32(data[12:]), Moves: make([]Move, count)}
	var room [16]board.Move
	legal := position.AppendMoves(room[:0])
	for i := range entry.Moves {
		if entry.Moves[i], err = parseMove(data[entryBytes+moveBytes*i:], legal); err != nil {
			return Entry{}, err
		}
		if i > 0 && entry.Moves[i].Value > entry.Moves[i-1].Value {
			return Entry{}, errors.New("its moves are out of order")
		}
	}
	return entry, nil
}

func parseMove(data []byte, legal []board.Move) (Move, error) {
	from, to, captured := board.Square(data[0]), board.Square(data[1]), order.Uint32(data[2:])
	place := slices.IndexFunc(legal, func(m board.Move) bool { return m.From() == from && m.To() == to && m.Captured() == captured })
	if place < 0 {
		return Move{}, fmt.Errorf("its move from %d to %d is illegal", from, to)
	}
	m := Move{Move: legal[place], Score: int16(order.Uint16(data[6:])), Value: int16(order.Uint16(data[8:])), Lag: data[10], Basis: Basis(data[11])}
	if min(m.Score, m.Value) < -Decided || max(m.Score, m.Value) > Decided || m.Basis&^allBases != 0 {
		return Move{}, fmt.Errorf("its move %v has a score or a flag out of range", m.Move)
	}
	return m, nil
}

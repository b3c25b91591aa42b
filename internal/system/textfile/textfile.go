// Package textfile reads text as editors on any system save it, and hands it
// on as lines of clean UTF-8.
package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	utf16 "golang.org/x/text/encoding/unicode"
)

// MaxPiece is the most bytes of a line that a [Reader] holds at once.
const MaxPiece = 4 << 20

const bufferSize = 64 << 10

// Line is a line without its ending. One longer than [MaxPiece] comes in
// several pieces with the same Number.
type Line struct {
	Text   string
	Number int // from 1
}

// Reader reads UTF-8, UTF-16 or Windows-1252 text with LF, CRLF or CR line
// ends. Byte-order marks and DOS end marks are dropped, and no-break spaces
// become plain ones. It never waits for input beyond the line that it returns,
// so it can sit at the end of a pipe.
type Reader struct {
	source  io.Reader
	scanner *bufio.Scanner
	number  int
	midLine bool // the last piece did not end its line
	afterCR bool // an LF that comes next belongs to the last line
}

// NewReader returns a Reader of source.
func NewReader(source io.Reader) *Reader { return &Reader{source: source} }

// Next returns the next line, or io.EOF after the last.
func (r *Reader) Next() (Line, error) {
	if r.scanner == nil {
		decoded, err := decode(r.source)
		if err != nil {
			return Line{}, err
		}
		r.scanner = bufio.NewScanner(decoded)
		r.scanner.Buffer(make([]byte, bufferSize), MaxPiece+bufferSize)
		r.scanner.Split(r.split)
	}
	if !r.midLine {
		r.number++
	}
	if r.scanner.Scan() {
		return Line{clean(r.scanner.Bytes()), r.number}, nil
	}
	if err := r.scanner.Err(); err != nil {
		return Line{}, err
	}
	return Line{}, io.EOF
}

// MidLine reports whether more pieces of the last line may follow.
func (r *Reader) MidLine() bool { return r.midLine }

// decode tells UTF-16 from one-byte text by its mark or by its zero bytes.
func decode(source io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(source)
	head, err := buffered.Peek(2)
	if errors.Is(err, io.EOF) {
		return bytes.NewReader(head), nil
	} else if err != nil {
		return nil, err
	}
	switch {
	case string(head) == "\xff\xfe", head[0] != 0 && head[1] == 0:
		return utf16.UTF16(utf16.LittleEndian, utf16.UseBOM).NewDecoder().Reader(buffered), nil
	case string(head) == "\xfe\xff", head[0] == 0 && head[1] != 0:
		return utf16.UTF16(utf16.BigEndian, utf16.UseBOM).NewDecoder().Reader(buffered), nil
	}
	if head, _ = buffered.Peek(min(buffered.Buffered(), 32)); bytes.IndexByte(head, 0) >= 0 {
		return nil, errors.New("not a text file: unpack it if it is compressed, or save it as plain text")
	}
	return buffered, nil
}

func (r *Reader) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if r.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	if end := bytes.IndexAny(data, "\r\n"); end >= 0 {
		r.afterCR, r.midLine = data[end] == '\r', false
		return advance + end + 1, data[:end], nil
	}
	switch {
	case len(data) > MaxPiece:
		data = firstPiece(data[:MaxPiece])
	case !atEOF || len(data) == 0:
		return 0, nil, nil
	}
	r.afterCR, r.midLine = false, true
	return advance + len(data), data, nil
}

// firstPiece cuts an overlong line where it does least harm: before a tag, or
// else between words.
func firstPiece(data []byte) []byte {
	for _, boundary := range []byte("[ ") {
		if cut := bytes.LastIndexByte(data, boundary); cut > 0 {
			return data[:cut]
		}
	}
	return data
}

// clean decides the encoding line by line, because collections are pasted
// together from files of both kinds.
func clean(line []byte) string {
	if isPlainASCII(line) {
		return string(line)
	}
	if !utf8.Valid(line) {
		// Every byte has a meaning in this encoding, so decoding cannot fail.
		line, _ = charmap.Windows1252.NewDecoder().Bytes(bytes.TrimPrefix(line, []byte("\ufeff")))
	}
	return strings.Map(plain, string(line))
}

func isPlainASCII(line []byte) bool {
	for _, c := range line {
		if c < ' ' && c != '\t' || c > '~' {
			return false
		}
	}
	return true
}

func plain(r rune) rune {
	switch {
	case r == '\t':
		return r
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r), r == '\ufeff', r == '\u200b':
		return -1
	}
	return r
}

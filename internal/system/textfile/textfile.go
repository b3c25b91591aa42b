// Package textfile reads text as editors on any system save it, and hands it
// on as lines of clean UTF-8.
package textfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
	marks "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxPiece is the most bytes of a line that a [Reader] holds at once.
const MaxPiece = 4 << 20

const bufferSize = 64 << 10

var errNotText = errors.New("not a text file: unpack it if it is compressed; UTF-16 needs its byte-order mark, or --encoding utf-16le")

// Line is a line without its ending. One longer than [MaxPiece] comes in
// several pieces with the same Number.
type Line struct {
	Text   string
	Number int // from 1
}

// Reader reads text with LF, CRLF or CR line ends. Byte-order marks and DOS end
// marks are dropped, and no-break spaces become plain ones. It never waits for
// input beyond the line that it returns, so it can sit at the end of a pipe.
type Reader struct {
	scanner  *bufio.Scanner
	number   int
	searched int  // bytes of the line being gathered that hold no line end
	stored   bool // the source is a file or memory
	pending  bool // some of the next line has arrived
	midLine  bool // the last piece did not end its line
	afterCR  bool // an LF that comes next belongs to the last line
}

// NewReader returns a Reader of source.
func NewReader(source io.Reader, encoding Encoding) *Reader {
	decoded := transform.NewReader(source, marks.BOMOverride(encoding.decoder()))
	r := &Reader{scanner: bufio.NewScanner(decoded), stored: isStored(source)}
	r.scanner.Buffer(nil, MaxPiece+bufferSize)
	r.scanner.Split(r.split)
	return r
}

// Next returns the next line, or io.EOF after the last.
func (r *Reader) Next() (Line, error) {
	if !r.midLine {
		r.number++
	}
	if !r.scanner.Scan() {
		if err := r.scanner.Err(); err != nil {
			return Line{}, err
		}
		return Line{}, io.EOF
	}
	if r.number == 1 && bytes.IndexByte(r.scanner.Bytes(), 0) >= 0 {
		return Line{}, errNotText
	}
	return Line{clean(r.scanner.Bytes()), r.number}, nil
}

// MidLine reports whether more pieces of the last line may follow.
func (r *Reader) MidLine() bool { return r.midLine }

// Ready reports whether the next line can be asked for without waiting on a
// writer who may be waiting for an answer.
func (r *Reader) Ready() bool { return r.stored || r.pending }

func (r *Reader) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if r.afterCR && len(data) > 0 && data[0] == '\n' {
		advance, data = 1, data[1:]
	}
	if end := lineEnd(data[r.searched:]); end >= 0 {
		end, r.searched = end+r.searched, 0
		r.afterCR, r.midLine = data[end] == '\r', false
		r.pending = len(data) > end+1 && string(data[end:]) != "\r\n"
		return advance + end + 1, data[:end], nil
	}
	switch {
	case len(data) > MaxPiece:
		data = firstPiece(data[:MaxPiece])
	case !atEOF || len(data) == 0:
		r.searched = len(data)
		return 0, nil, nil
	}
	r.afterCR, r.midLine, r.searched = false, true, 0
	return advance + len(data), data, nil
}

// lineEnd is bytes.IndexAny(data, "\r\n"), several times as fast.
func lineEnd(data []byte) int {
	const stride = 1024 // bounds the search for an LF in a file that has only CRs
	for start := 0; start < len(data); start += stride {
		window := data[start:min(start+stride, len(data))]
		end := bytes.IndexByte(window, '\n')
		if end >= 0 {
			window = window[:end]
		}
		if cr := bytes.IndexByte(window, '\r'); cr >= 0 {
			return start + cr
		} else if end >= 0 {
			return start + end
		}
	}
	return -1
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

// clean has the encoding determined line by line: a file's first accent may
// come late, and collections are pasted together from files of both kinds.
func clean(line []byte) string {
	if isPrintableASCII(line) {
		return string(line)
	}
	// The library judges by the first kilobyte, less a last character that may be cut.
	sample := bytes.TrimLeftFunc(line, func(r rune) bool { return r < utf8.RuneSelf })
	encoding, _, _ := charset.DetermineEncoding(append(slices.Clip(sample), '\n'), "text/plain")
	line, _ = encoding.NewDecoder().Bytes(line) // decoders replace what they cannot read
	return strings.Map(plain, string(line))
}

func isPrintableASCII(line []byte) bool {
	// Eight bytes at a time: adding 1 or subtracting a space sets the high bit of any outside ' ' to '~'.
	const each = 0x0101010101010101
	for ; len(line) >= 8; line = line[8:] {
		if word := binary.LittleEndian.Uint64(line); (word|(word+each)|(word-' '*each))&(0x80*each) != 0 {
			break
		}
	}
	for _, c := range line {
		if c-' ' > '~'-' ' && c != '\t' {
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

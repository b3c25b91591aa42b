package protocol

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
)

const maxLineBytes = 4 << 20

var errLongLine = errors.New("the line is longer than the limit of 4 MiB")

// line is a line of input without the space around it.
type line struct {
	text    string
	tooLong bool // text is only its beginning
}

// decodeText allows for UTF-16, in which Windows tools save scripts. It looks at
// one byte only, because a client that awaits an answer sends no more.
func decodeText(input io.Reader) (*bufio.Reader, error) {
	reader := bufio.NewReader(input)
	first, err := reader.Peek(1)
	if err != nil || first[0] < 0xFE {
		return reader, err
	}
	return bufio.NewReader(utf.UTF16(utf.LittleEndian, utf.UseBOM).NewDecoder().Reader(reader)), nil
}

// readLine consumes a whole line, however long, but keeps little more than the limit.
func readLine(reader *bufio.Reader) (line, error) {
	var text []byte
	for {
		part, err := reader.ReadSlice('\n')
		if len(text) <= maxLineBytes+len("\r\n") {
			text = append(text, part...)
		}
		if err != bufio.ErrBufferFull {
			text = bytes.TrimSuffix(bytes.TrimSuffix(text, []byte("\n")), []byte("\r"))
			return line{string(bytes.TrimFunc(text, isPadding)), len(text) > maxLineBytes}, err
		}
	}
}

func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

// oneLine keeps what an answer quotes from breaking it in two.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

package protocol

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"iter"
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

// readLines yields each line of input, and last any error but the end of input.
func readLines(input io.Reader) iter.Seq2[line, error] {
	return func(yield func(line, error) bool) {
		reader, err := decodeText(input)
		for err == nil {
			var next line
			if next, err = readLine(reader); (err == nil || err == io.EOF) && !yield(next, nil) {
				return
			}
		}
		if err != io.EOF {
			yield(line{}, err)
		}
	}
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

// cutWord splits off the first word, in lower case, and leaves the rest as it was written.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		end = len(text)
	}
	return strings.ToLower(text[:end]), strings.TrimSpace(text[end:])
}

// cutKeyword splits text around the first word that is keyword, in any letter case.
func cutKeyword(text, keyword string) (before, after string, found bool) {
	text = strings.TrimSpace(text)
	for rest := text; rest != ""; {
		word, next := cutWord(rest)
		if word == keyword {
			return strings.TrimSpace(text[:len(text)-len(rest)]), next, true
		}
		rest = next
	}
	return text, "", false
}

// oneLine keeps what an answer quotes from breaking it in two.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

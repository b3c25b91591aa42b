package record

import (
	"bytes"
	"io"
	"os"
)

// Head is how each of our records begins.
const Head = `[Event "` + event + `"]` + "\n"

// FileEnd is what follows the last whole game in a file.
type FileEnd int

// The ways in which a file can end.
const (
	EndsWhole FileEnd = iota
	EndsTorn
	EndsOtherwise
)

// WholeGames returns a file up to any torn record at its end. Only what
// begins like a record of ours counts as torn: other text is never cut.
func WholeGames(file *os.File) (whole *io.SectionReader, end FileEnd, err error) {
	const longestRecord = 1 << 20
	info, err := file.Stat()
	if err != nil {
		return nil, EndsOtherwise, err
	}
	size := info.Size()
	tail := make([]byte, min(size, longestRecord))
	if _, err := file.ReadAt(tail, size-int64(len(tail))); err != nil {
		return nil, EndsOtherwise, err
	}
	tail = afterLastTerminator(tail)
	// A power failure can leave zeros where the text was to be.
	text, head := bytes.TrimRight(tail, "\x00"), []byte(Head)
	switch {
	case len(tail) == 0:
		end = EndsWhole
	case bytes.HasPrefix(head, text) && (len(text) > 0 || int64(len(tail)) < size), bytes.HasPrefix(text, head) && !bytes.Contains(text, []byte("\n[Event ")):
		end, size = EndsTorn, size-int64(len(tail))
	default:
		end = EndsOtherwise
	}
	return io.NewSectionReader(file, 0, size), end, nil
}

// afterLastTerminator returns what follows the last line that ends a game, from
// its first character that is not a space.
func afterLastTerminator(text []byte) []byte {
	end := len(text)
	for end > 0 {
		start := bytes.LastIndexByte(text[:end-1], '\n') + 1
		if words := bytes.Fields(text[start:end]); len(words) > 0 && isTerminator(string(words[len(words)-1])) {
			break
		}
		end = start
	}
	return bytes.TrimLeft(text[end:], " \r\n")
}

func isTerminator(word string) bool {
	return word == "*" || word == "1-0" || word == "0-1" || word == "1/2-1/2"
}

// OpenOrdinary returns nil for what cannot be read twice, or at all.
func OpenOrdinary(name string) *os.File {
	if info, err := os.Stat(name); name == "-" || err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, _ := os.Open(name)
	return file
}

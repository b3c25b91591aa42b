package textfile_test

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

func lines(t *testing.T, source io.Reader) (all []textfile.Line) {
	t.Helper()
	r := textfile.NewReader(source)
	for {
		line, err := r.Next()
		if errors.Is(err, io.EOF) {
			return all
		} else if err != nil {
			t.Fatal(err)
		}
		all = append(all, line)
	}
}

func TestLines(t *testing.T) {
	want := []textfile.Line{{Text: "é a", Number: 1}, {Number: 2}, {Text: "é", Number: 3}}
	for name, text := range map[string]string{
		"LF":              "é a\n\né\n",
		"CRLF":            "é a\r\n\r\né\r\n",
		"CR":              "é a\r\ré",
		"two encodings":   "é\u00a0a\n\n\xe9",
		"files joined":    "\ufeffé a\x1a\n\n\ufeffé\x1a",
		"UTF-16":          "\xff\xfe\xe9\x00 \x00a\x00\r\x00\n\x00\n\x00\xe9\x00",
		"escape sequence": "é \x1ba\n\né",
	} {
		for _, source := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if got := lines(t, source); !slices.Equal(got, want) {
				t.Errorf("%s: got %+v", name, got)
			}
		}
	}
}

func TestLongLineComesInPieces(t *testing.T) {
	long := strings.Repeat("word ", textfile.MaxPiece/4)
	got := lines(t, strings.NewReader(long+"\nnext"))
	if len(got) != 3 || got[0].Text+got[1].Text != long || got[1].Number != 1 || got[2] != (textfile.Line{Text: "next", Number: 2}) {
		t.Errorf("got %d pieces", len(got))
	}
}

func TestOpenStopsWaitingWhenCancelled(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	ctx, cancel := context.WithCancel(t.Context())
	source, err := textfile.Open(ctx, textfile.Stdin, silent)
	if err != nil {
		t.Fatal(err)
	}
	defer source.Close()
	cancel()
	if _, err := io.ReadAll(source); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

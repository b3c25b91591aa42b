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
	r := textfile.NewReader(source, textfile.Encoding{})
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

func TestAccentsFarIn(t *testing.T) {
	filler := strings.Repeat("x", 5000)
	for name, accent := range map[string]string{"UTF-8": "é", "Windows-1252": "\xe9"} {
		got := lines(t, strings.NewReader(filler+"\n"+filler+accent+"\n"+accent+filler))
		if len(got) != 3 || got[1].Text != filler+"é" || got[2].Text != "é"+filler {
			t.Errorf("%s: the accents are garbled", name)
		}
	}
}

func TestNamedEncodings(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"windows-1251", "\xc8\xe2\xe0\xed", "Иван"},
		{"CP1250", "Dvo\xf8\xe1k", "Dvořák"},
		{"utf-16le", "\xe9\x00a\x00", "éa"},
		{"koi8-r", "\ufeffИван", "Иван"}, // the mark knows better
	} {
		var encoding textfile.Encoding
		if err := encoding.Set(c.name); err != nil {
			t.Fatal(err)
		}
		if got, err := textfile.NewReader(strings.NewReader(c.text), encoding).Next(); err != nil || got.Text != c.want {
			t.Errorf("%s: got %q and %v, want %q", c.name, got.Text, err, c.want)
		}
	}
	if new(textfile.Encoding).Set("klingon") == nil {
		t.Error("an unknown name was accepted")
	}
}

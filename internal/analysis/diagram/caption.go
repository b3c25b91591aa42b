package diagram

import (
	"fmt"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/text/unicode/norm"
)

const (
	maxCaptionLines = 8
	// captionWidth leaves room for an SVG viewer's font to be wider than ours.
	captionWidth = boardSide * 0.88
)

var typeface = sync.OnceValue(func() *opentype.Font {
	parsed, _ := opentype.Parse(goregular.TTF) // it is compiled in, and valid
	return parsed
})

func newFace(size float64) font.Face {
	face, _ := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: size, DPI: 72}) // it never fails
	return face
}

// wrapCaption breaks a caption between words, or within one that is too long for a line.
func wrapCaption(caption string) ([]string, error) {
	face := newFace(captionSize)
	var lines []string
	for paragraph := range strings.Lines(norm.NFC.String(caption)) {
		for rest := strings.Join(strings.Fields(paragraph), " "); rest != ""; {
			if len(lines) == maxCaptionLines {
				return nil, fmt.Errorf("the caption is longer than the limit of %d lines", maxCaptionLines)
			}
			end := lineEnd(face, rest)
			lines, rest = append(lines, rest[:end]), strings.TrimPrefix(rest[end:], " ")
		}
	}
	return lines, nil
}

func lineEnd(face font.Face, words string) int {
	used, lastSpace := 0.0, 0
	for offset, letter := range words {
		if letter == ' ' {
			lastSpace = offset
		}
		if advance, found := face.GlyphAdvance(letter); found {
			used += float64(advance) / 64
		} else {
			used += captionSize // as wide as a Chinese character
		}
		if used > captionWidth && lastSpace > 0 {
			return lastSpace
		} else if used > captionWidth {
			return offset
		}
	}
	return len(words)
}

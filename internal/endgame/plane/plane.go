// Package plane holds large matrices of bits, and turns their rows into columns.
package plane

import "iter"

// Side is the number of rows and of columns in a [Block].
const Side = 64

// LineWords is the number of words in a [Line].
const LineWords = 4

// Line is 256 neighbouring bits of a row.
type Line [LineWords]uint64

// Strip is the lines of 64 rows, one below the other.
type Strip [Side]Line

// Plane is a matrix of bits. The lines that lie below each other are stored
// together, since work on one such column never looks at another.
type Plane struct {
	// Strips and Words are the height and the width in blocks.
	Strips, Words int
	lines         []Line
}

// New returns a plane of zeros, so many blocks high and wide.
func New(strips, words int) Plane {
	var p Plane
	p.Reset(strips, words)
	return p
}

// Bytes returns the memory that a plane of a given size takes.
func Bytes(strips, words int) int64 {
	return int64(strips*Side+1) * int64(Columns(words)) * LineWords * 8
}

// Columns returns the number of lines that hold so many words.
func Columns(words int) int { return (words + LineWords - 1) / LineWords }

// Reset makes p a plane of zeros, in its old memory if that is enough.
func (p *Plane) Reset(strips, words int) {
	p.Strips, p.Words = strips, words
	if length := (strips*Side + 1) * Columns(words); length > cap(p.lines) {
		p.lines = make([]Line, length)
	} else {
		p.lines = p.lines[:length]
		clear(p.lines)
	}
}

// Columns returns the width in lines.
func (p *Plane) Columns() int { return Columns(p.Words) }

// WordsOf yields the words of a column, as far as the plane has them.
func (p *Plane) WordsOf(column int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for word := column * LineWords; word < min((column+1)*LineWords, p.Words); word++ {
			if !yield(word) {
				return
			}
		}
	}
}

// Column returns one line of every row, and after them a spare one that stays zero.
func (p *Plane) Column(number int) []Line {
	height := p.Strips*Side + 1
	return p.lines[number*height:][:height]
}

// Strip returns 64 lines of a column.
func (p *Plane) Strip(strip, column int) *Strip { return (*Strip)(p.Column(column)[strip*Side:]) }

// Get copies one word of each line.
func (s *Strip) Get(word int, block *Block) {
	word &= LineWords - 1
	for row := 0; row < Side; row += 4 {
		block[row], block[row+1], block[row+2], block[row+3] = s[row][word], s[row+1][word], s[row+2][word], s[row+3][word]
	}
}

// Get copies a block out of the plane.
func (p *Plane) Get(strip, word int, block *Block) { p.Strip(strip, word/LineWords).Get(word, block) }

// Put copies a block into the plane.
func (p *Plane) Put(strip, word int, block *Block) {
	s := p.Strip(strip, word/LineWords)
	word &= LineWords - 1
	for row := 0; row < Side; row += 4 {
		s[row][word], s[row+1][word], s[row+2][word], s[row+3][word] = block[row], block[row+1], block[row+2], block[row+3]
	}
}

package pdn

import (
	"errors"
	"io"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

// maxRecord is the most text that one record may have.
const maxRecord = 4 << 20

// cursor walks through the lines of the input, and keeps the text that it has
// passed since the record began.
type cursor struct {
	lines   *textfile.Reader
	ahead   []textfile.Line // looked at, but not yet reached
	err     error           // why the lines ended
	rest    string          // what is left of the current line
	line    int
	fresh   bool // nothing but blanks has been taken from the current line
	spaced  bool // a blank line came since the last thing taken
	passed  []byte
	dropped bool // passed outgrew maxRecord and is incomplete
}

// peek returns the line that is n further on than the next.
func (c *cursor) peek(n int) (textfile.Line, bool) {
	for n >= len(c.ahead) {
		if c.err != nil {
			return textfile.Line{}, false
		}
		line, err := c.lines.Next()
		if c.err = err; err == nil {
			c.ahead = append(c.ahead, line)
		}
	}
	return c.ahead[n], true
}

// nextLine takes the rest of the current line and moves on, if there is another.
func (c *cursor) nextLine() bool {
	if c.rest != "" {
		c.take(len(c.rest))
	}
	line, ok := c.peek(0)
	if !ok {
		return false
	}
	if len(c.ahead) == 1 {
		c.ahead = c.ahead[:0]
	} else {
		c.ahead = c.ahead[1:]
	}
	c.spaced = c.spaced || c.fresh
	if c.fresh = line.Number != c.line; c.fresh {
		c.keep("\n")
	}
	c.rest, c.line = line.Text, line.Number
	return true
}

// take passes over the next n bytes of the line and returns them.
func (c *cursor) take(n int) string {
	text := c.rest[:n]
	c.keep(text)
	c.rest, c.fresh, c.spaced = c.rest[n:], false, false
	return text
}

// skipFillers passes over what separates tokens, and reports whether the line has more.
func (c *cursor) skipFillers() bool {
	n := span(c.rest, fillers)
	c.keep(c.rest[:n])
	c.rest = c.rest[n:]
	return c.rest != ""
}

func (c *cursor) keep(text string) {
	if c.dropped = c.dropped || len(c.passed)+len(text) > maxRecord; !c.dropped {
		c.passed = append(c.passed, text...)
	}
}

// forget starts the kept text afresh.
func (c *cursor) forget() { c.passed, c.dropped = c.passed[:0], false }

// takeComment passes over a comment from its opening brace, and reports
// whether it was closed. One left open stops where the next game begins.
func (c *cursor) takeComment() bool {
	closes := false
	for {
		if end := strings.IndexByte(c.rest, '}'); end >= 0 {
			c.take(end + 1)
			return true
		}
		if !c.nextLine() {
			return false
		}
		if _, n, _ := lexTag(c.rest); n > 0 && !closes {
			if closes = c.closingBraceIsNext(); !closes {
				return false
			}
		}
	}
}

// closingBraceIsNext tells a comment that quotes a tag from one that was never closed.
func (c *cursor) closingBraceIsNext() bool {
	text := c.rest
	for n, size := 0, 0; size < maxRecord; n++ {
		if i := strings.IndexAny(text, "{}"); i >= 0 {
			return text[i] == '}'
		}
		line, ok := c.peek(n)
		if !ok {
			break
		}
		text, size = line.Text, size+len(line.Text)+1
	}
	return false
}

// failure returns the error that ended the input early, if there was one.
func (c *cursor) failure() error {
	if errors.Is(c.err, io.EOF) || len(c.ahead) > 0 {
		return nil
	}
	return c.err
}

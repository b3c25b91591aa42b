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
	lines  *textfile.Reader
	ahead  []textfile.Line // looked at, but not yet reached
	err    error           // why the lines ended
	whole  string          // the current line
	rest   string          // what is left of it
	line   int
	fresh  bool // nothing but fillers has been taken from the current line
	spaced bool // a blank line came since the last thing taken

	kept    []byte // the record's earlier lines
	unkept  string // the current line, from where kept ends
	dropped bool   // the record outgrew maxRecord, and kept is incomplete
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

// lineAt returns the text of the line that is n further on than the current one.
func (c *cursor) lineAt(n int) (string, bool) {
	if n == 0 {
		return c.whole, true
	}
	line, ok := c.peek(n - 1)
	return line.Text, ok
}

// ready reports whether peek(n) would return without waiting on a pipe.
func (c *cursor) ready(n int) bool { return n < len(c.ahead) || c.lines.Ready() }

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
	c.keep(c.unkept)
	c.spaced = c.spaced || c.fresh
	if c.fresh = line.Number != c.line; c.fresh {
		c.keep("\n")
	}
	c.whole, c.rest, c.unkept, c.line = line.Text, line.Text, line.Text, line.Number
	return true
}

// take passes over the next n bytes of the line and returns them.
func (c *cursor) take(n int) string {
	text := c.rest[:n]
	c.rest, c.fresh, c.spaced = c.rest[n:], false, false
	return text
}

// skipFillers passes over what separates tokens, and reports whether the line
// has more. It stops at a semicolon that stands apart, which may begin a comment.
func (c *cursor) skipFillers() bool {
	for n := range len(c.rest) {
		if b := c.rest[n]; b != ' ' && b != '\t' && b != ',' && (b != ';' || n > 0 || c.fresh) {
			c.rest = c.rest[n:]
			return true
		}
	}
	c.rest = ""
	return false
}

func (c *cursor) keep(text string) {
	if c.dropped = c.dropped || len(c.kept)+len(text) > maxRecord; !c.dropped {
		c.kept = append(c.kept, text...)
	}
}

// forget starts the kept text afresh.
func (c *cursor) forget() { c.kept, c.unkept, c.dropped = c.kept[:0], c.rest, false }

// offset returns the length of the text passed.
func (c *cursor) offset() int32 { return int32(len(c.kept) + len(c.unkept) - len(c.rest)) }

// passed returns the text passed, or sets dropped.
func (c *cursor) passed() string {
	c.keep(c.unkept[:len(c.unkept)-len(c.rest)])
	c.unkept = c.rest
	return string(c.kept)
}

// takeComment passes over a comment from its opening brace to the first closing
// one, and counts the opening braces within. One left open stops where the next
// game begins.
func (c *cursor) takeComment() (inner int, closed bool) {
	inner = -1
	for closes := false; ; {
		text, _, closed := strings.Cut(c.rest, "}")
		if inner += strings.Count(text, "{"); closed {
			c.take(len(text) + 1)
			return inner, true
		}
		if !c.nextLine() {
			return inner, false
		}
		if _, n, _ := lexTag(c.rest); n > 0 && !closes {
			if closes = c.closingBraceIsNext(); !closes {
				return inner, false
			}
		}
	}
}

// closingBraceIsNext tells a comment that quotes a tag from one that was never closed.
func (c *cursor) closingBraceIsNext() bool {
	const longestQuotation = 10_000 // lines
	text := c.rest
	for n, size := 0, 0; size < maxRecord && n < longestQuotation; n++ {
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

// takeLine returns the rest of the line, and drops the later pieces of an overlong one.
func (c *cursor) takeLine() (text string, whole bool) {
	text, whole = c.take(len(c.rest)), true
	for len(c.ahead) > 0 || c.lines.MidLine() {
		if line, ok := c.peek(0); !ok || line.Number != c.line {
			break
		}
		c.nextLine()
		c.take(len(c.rest))
		whole = false
	}
	return text, whole
}

// takeRow returns the text of a row that begins on the current line.
func (c *cursor) takeRow(r row) (text string, whole bool) {
	for range r.lines - 1 {
		c.nextLine()
	}
	_, whole = c.takeLine()
	return c.passed(), whole && !c.dropped
}

// failure returns the error that ended the input early, if there was one.
func (c *cursor) failure() error {
	if c.err == nil || errors.Is(c.err, io.EOF) || len(c.ahead) > 0 {
		return nil
	}
	return c.err
}

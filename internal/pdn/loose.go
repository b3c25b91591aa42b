package pdn

import (
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

// looseText gathers the lines since the last record that belong to none.
type looseText struct {
	lines     []string
	size      int
	firstLine int             // the number of the first, or 0
	titles    []textfile.Line // the first two that are not comments
	// The last of the lines, if they came from a brace comment.
	comment      string
	commentLines int
}

func (l *looseText) addRemark(line textfile.Line) {
	const overhead = 16 // of a string, so that empty lines count too
	if l.size += len(line.Text) + overhead; l.size <= maxRecord {
		l.lines = append(l.lines, line.Text)
	}
	if l.commentLines = 0; l.firstLine == 0 {
		l.firstLine = line.Number
	}
}

func (l *looseText) addTitle(line textfile.Line) {
	if len(l.titles) < 2 {
		l.titles = append(l.titles, line)
	}
	l.addRemark(textfile.Line{Text: " " + line.Text, Number: line.Number})
}

func (l *looseText) addComment(comment textfile.Line) {
	before := len(l.lines)
	for text := range strings.SplitSeq(comment.Text, "\n") {
		l.addRemark(textfile.Line{Text: " " + strings.TrimSpace(text), Number: comment.Number})
	}
	l.comment, l.commentLines = comment.Text, len(l.lines)-before
}

// takeComment removes the brace comment that ends the text, if one does.
func (l *looseText) takeComment() []Note {
	if l.commentLines == 0 {
		return nil
	}
	l.lines, l.commentLines = l.lines[:len(l.lines)-l.commentLines], 0
	return []Note{Comment(l.comment)}
}

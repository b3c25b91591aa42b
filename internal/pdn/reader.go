package pdn

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

// Reader reads games, problems and FEN lines, in any mix, from text in any
// encoding that [textfile] knows. It holds one record at a time.
type Reader struct {
	file     string
	in       cursor
	scanner  scanner
	games    int
	started  bool // a record has been returned, good or bad
	afterFEN bool // the last record was a FEN line, so prose is no title
	done     bool

	loose     []string // the lines since the last record that belong to none
	looseSize int
	titles    []textfile.Line // the first two of them that are not comments
	// The last of the loose lines, if they came from a brace comment.
	comment      string
	commentLines int
}

// NewReader returns a Reader of source. The file name, which may be empty, goes into each [Place].
func NewReader(source io.Reader, file string) *Reader {
	return NewEncodedReader(source, file, textfile.Encoding{})
}

// NewEncodedReader is [NewReader] for text in a chosen encoding.
func NewEncodedReader(source io.Reader, file string, encoding textfile.Encoding) *Reader {
	r := &Reader{file: file, in: cursor{lines: textfile.NewReader(source, encoding)}}
	r.scanner = scanner{cursor: &r.in, names: map[string]bool{}}
	return r
}

// Next returns the next record, or io.EOF after the last. Any other error is an
// [*Error], and the next call goes on after the refused record. It reads no
// further than a FEN's line, or the line of a game's terminator.
func (r *Reader) Next() (*Game, error) {
	game, refusal := r.next()
	switch {
	case refusal != nil:
		return nil, refusal
	case game == nil:
		return nil, io.EOF
	}
	return game, nil
}

// All yields what [Reader.Next] returns, up to the end of the input. One of each pair is nil.
func (r *Reader) All() iter.Seq2[*Game, *Error] {
	return func(yield func(*Game, *Error) bool) {
		for {
			if game, refusal := r.next(); game == nil && refusal == nil || !yield(game, refusal) {
				return
			}
		}
	}
}

// Trailer returns the lines after the last game, once the input has ended.
func (r *Reader) Trailer() []string { return r.loose }

func (r *Reader) next() (*Game, *Error) {
	for !r.done {
		if !r.in.skipFillers() {
			if !r.in.nextLine() {
				return nil, r.finish()
			}
			continue
		}
		r.in.forget()
		switch text := r.in.rest; classify(text) {
		case commentLine:
			r.keepLoose(r.in.take(len(text))[1:])
		case braceLine:
			if refusal := r.readLooseComment(); refusal != nil {
				return nil, refusal
			}
		case fenLine:
			return r.readFENLine()
		case gameLine:
			return r.readGame()
		case proseLine:
			if r.afterFEN {
				return nil, r.notARecord(textfile.Line{Text: r.takeLine(), Number: r.in.line})
			}
			r.keepTitle(r.in.take(len(text)))
		}
	}
	return nil, nil
}

// finish reports an input that broke off, or that had text but no record.
func (r *Reader) finish() *Error {
	r.done = true
	if err := r.in.failure(); err != nil {
		return &Error{Place: Place{File: r.file}, Err: err}
	}
	if !r.started && len(r.titles) > 0 {
		refusal := r.notARecord(r.titles[0])
		refusal.Text = ""
		return refusal
	}
	return nil
}

func (r *Reader) notARecord(line textfile.Line) *Error {
	err := fmt.Errorf("%q is neither a FEN, such as B:W21-32:B1-12, nor a game", excerpt.Of(line.Text))
	return r.refuse(Place{File: r.file, Line: line.Number}, err, line.Text)
}

func (r *Reader) refuse(place Place, err error, text string) *Error {
	r.started = true
	return &Error{Place: place, Err: err, Text: strings.TrimSpace(text)}
}

func (r *Reader) keepLoose(line string) {
	if r.looseSize += len(line) + 1; r.looseSize <= maxRecord {
		r.loose = append(r.loose, line)
	}
	r.commentLines = 0
}

func (r *Reader) keepTitle(line string) {
	if len(r.titles) < 2 {
		r.titles = append(r.titles, textfile.Line{Text: line, Number: r.in.line})
	}
	r.keepLoose(" " + line)
}

// readLooseComment reads a comment that stands before a game's tags or first move.
func (r *Reader) readLooseComment() *Error {
	place := Place{File: r.file, Line: r.in.line}
	if !r.in.takeComment() {
		return r.refuse(place, errors.New("a comment is never closed: } is missing"), string(r.in.passed))
	}
	if r.in.dropped {
		return r.refuse(place, errTooLong, "")
	}
	before := len(r.loose)
	r.comment = string(r.in.passed[1 : len(r.in.passed)-1])
	for line := range strings.SplitSeq(r.comment, "\n") {
		r.keepLoose(" " + strings.TrimSpace(line))
	}
	r.commentLines = len(r.loose) - before
	return nil
}

// takeLine returns the rest of the line, and drops the later pieces of an overlong one.
func (r *Reader) takeLine() string {
	text := r.in.take(len(r.in.rest))
	for r.in.lines.MidLine() && len(r.in.ahead) == 0 {
		if line, ok := r.in.peek(0); !ok || line.Number != r.in.line {
			break
		}
		r.in.nextLine()
		r.in.take(len(r.in.rest))
	}
	return text
}

func (r *Reader) readFENLine() (*Game, *Error) {
	place := Place{File: r.file, Line: r.in.line}
	line := r.takeLine()
	r.afterFEN = true
	if r.in.dropped {
		return nil, r.refuse(place, errTooLong, "")
	}
	position, label, err := parseFENLine(line, findFEN(line))
	if err != nil {
		return nil, r.refuse(place, err, line)
	}
	game := &Game{Start: position, Label: label, Place: place}
	if len(r.titles) > 1 && !r.started {
		second := r.titles[1]
		game.Warnings = []*Error{{Place: Place{File: r.file, Line: second.Number},
			Err: fmt.Errorf("%q is not a FEN, and is taken as part of the title", excerpt.Of(second.Text))}}
	}
	return r.accept(game), nil
}

func (r *Reader) readGame() (*Game, *Error) {
	r.games++
	r.afterFEN = false
	place := Place{File: r.file, Line: r.in.line, Game: r.games}
	record := r.scanner.scan()
	if err := r.in.failure(); err != nil && !record.terminated {
		r.done = true
		return nil, r.refuse(place, err, record.text)
	}
	game, err := replay(record)
	if game != nil {
		game.Place = place
	}
	if err != nil {
		refusal := r.refuse(place, err, record.text)
		refusal.Partial = game
		return nil, refusal
	}
	if len(record.tags) == 0 && r.commentLines > 0 {
		// With no tags between them, the comment belongs to the moves.
		game.Main.Notes = slices.Insert(game.Main.Notes, 0, Comment(r.comment))
		r.loose = r.loose[:len(r.loose)-r.commentLines]
	}
	for _, warning := range record.warnings {
		game.Warnings = append(game.Warnings, &Error{Place: place, Err: warning})
	}
	return r.accept(game), nil
}

// accept gives a record the loose lines above it.
func (r *Reader) accept(game *Game) *Game {
	game.Preamble = r.loose
	r.started, r.loose, r.looseSize, r.titles, r.commentLines = true, nil, 0, nil, 0
	return game
}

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

// Reader reads games, problems, FEN lines and tables, in any mix, from text in
// any encoding that [textfile] knows. It holds one record at a time.
type Reader struct {
	file    string
	in      cursor
	scanner scanner
	loose   looseText
	games   int
	started bool // a record has been returned, good or bad
	done    bool

	table     *table // whose rows are being read
	afterFEN  bool   // the last record was a FEN line, so prose is no title
	lastFEN   string // of that line, if it was valid
	listed    bool   // the last record was one of a list of openings
	solutions bool   // moves have followed a FEN line, and so may follow the next
}

// NewReader returns a Reader of source. The file name, which may be empty, goes into each [Place].
func NewReader(source io.Reader, file string) *Reader {
	return NewEncodedReader(source, file, textfile.Encoding{})
}

// NewEncodedReader is [NewReader] for text in a chosen encoding.
func NewEncodedReader(source io.Reader, file string, encoding textfile.Encoding) *Reader {
	r := &Reader{file: file, in: cursor{lines: textfile.NewReader(source, encoding)}}
	r.scanner.cursor = &r.in
	return r
}

// Next returns the next record, or io.EOF after the last. Any other error is an
// [*Error], and the next call goes on after the refused record. It waits for
// no input beyond a FEN's line, or the line of a game's terminator.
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
func (r *Reader) Trailer() []string { return r.loose.lines }

func (r *Reader) next() (game *Game, refusal *Error) {
	for !r.done && game == nil && refusal == nil {
		if !r.in.skipFillers() {
			if !r.in.nextLine() {
				return nil, r.finish()
			}
			continue
		}
		r.in.forget()
		game, refusal = r.readLine()
	}
	return game, refusal
}

// readLine reads what begins at the cursor. It returns nothing for text that is no record.
func (r *Reader) readLine() (*Game, *Error) {
	text := r.in.rest
	kind := classify(text)
	switch current, isRow := r.currentRow(kind); {
	case kind == blankLine:
		r.in.take(len(text))
	case kind == gameLine && text[0] == '[':
		r.table = nil
		return r.readGame(r.here(), layout{}, nil)
	case !r.started && otherFormat(text) != "":
		return nil, r.refuseFormat(r.here(), text)
	case r.in.fresh && (kind == proseLine || kind == commentLine) && r.beginTable():
	case isRow:
		return r.readRow(current)
	case kind == commentLine:
		r.loose.addRemark(textfile.Line{Text: r.in.take(len(text))[1:], Number: r.in.line})
	case kind == braceLine:
		return nil, r.readLooseComment()
	case kind == fenLine:
		return r.readFENLine()
	case kind == gameLine:
		return r.readBareMoves()
	case r.afterFEN && !r.solutions:
		line, _ := r.in.takeLine()
		return nil, r.refuse(r.here(), notARecord(line), line)
	default:
		r.loose.addTitle(textfile.Line{Text: r.in.take(len(text)), Number: r.in.line})
	}
	return nil, nil
}

func (r *Reader) here() Place { return Place{File: r.file, Line: r.in.line} }

// finish reports an input that broke off, or that had text but no record.
func (r *Reader) finish() *Error {
	r.done = true
	switch err := r.in.failure(); {
	case err != nil:
		return &Error{Place: Place{File: r.file}, Err: err}
	case r.started || r.loose.firstLine == 0:
		return nil
	case len(r.loose.titles) > 0:
		title := r.loose.titles[0]
		return r.refuse(Place{File: r.file, Line: title.Number}, notARecord(title.Text), "")
	}
	return r.refuse(Place{File: r.file, Line: r.loose.firstLine}, errors.New("there is no game or position, only comments or a header"), "")
}

func notARecord(line string) error {
	return fmt.Errorf("%q is neither a FEN, such as B:W21-32:B1-12, nor a game", excerpt.Of(line))
}

func (r *Reader) refuseFormat(place Place, text string) *Error {
	r.done = true
	return r.refuse(place, fmt.Errorf("this is %s, which is not read: give PDN, one FEN a line, or a table with a fen column", otherFormat(text)), "")
}

func (r *Reader) refuse(place Place, err error, text string) *Error {
	r.started = true
	return &Error{Place: place, Err: err, Text: strings.TrimSpace(text)}
}

// accept gives a record its place, its warnings and the loose lines above it.
func (r *Reader) accept(game *Game, place Place, warnings ...error) *Game {
	for _, warning := range warnings {
		game.Warnings = append(game.Warnings, &Error{Place: place, Err: warning})
	}
	game.Place, game.Preamble = place, append(r.loose.lines, game.Preamble...)
	r.started, r.loose = true, looseText{}
	return game
}

// readLooseComment reads a comment that stands before a game's tags or first move.
func (r *Reader) readLooseComment() *Error {
	place := r.here()
	_, closed := r.in.takeComment()
	switch text := r.in.passed(); {
	case !r.started && otherFormat(text) != "":
		return r.refuseFormat(place, text)
	case !closed:
		return r.refuse(place, errors.New("a comment is never closed: } is missing"), text)
	case r.in.dropped:
		return r.refuse(place, errTooLong, "")
	default:
		r.loose.addComment(textfile.Line{Text: text[1 : len(text)-1], Number: place.Line})
		return nil
	}
}

// readBareMoves reads a record that begins with moves.
func (r *Reader) readBareMoves() (*Game, *Error) {
	if r.lastFEN != "" {
		if solution, _ := beginsSolution(r.lastFEN, r.in.rest); solution {
			return r.readGame(r.here(), layout{fen: r.lastFEN}, errFENWasOut)
		}
	}
	listed, doubt := r.in.isListed(r.listed)
	return r.readGame(r.here(), layout{oneLine: listed}, doubt)
}

func (r *Reader) readGame(place Place, layout layout, doubt error) (*Game, *Error) {
	r.games++
	place.Game = r.games
	r.afterFEN, r.lastFEN, r.listed, r.solutions = false, "", layout.oneLine, r.solutions || layout.fen != ""
	record := r.scanner.scan(layout)
	if err := r.in.failure(); err != nil && !record.terminated {
		r.done = true
		return nil, r.refuse(place, err, record.text)
	}
	if doubt != nil {
		record.warn(doubt)
	}
	game, err := replay(record)
	if err != nil {
		refusal := r.refuse(place, err, record.text)
		if refusal.Partial = game; game != nil {
			game.Place = place
		}
		return nil, refusal
	}
	if len(record.tags) == 0 {
		// With no tags between them, a comment belongs to the moves.
		game.Main.Notes = slices.Insert(game.Main.Notes, 0, r.loose.takeComment()...)
	}
	return r.accept(game, place, record.warnings...), nil
}

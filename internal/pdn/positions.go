package pdn

import (
	"errors"
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/system/textfile"
)

var errSecondFEN = errors.New("the line has a second FEN, which is taken as part of the label")

// readFENLine reads a position and its label, and any solution below them.
func (r *Reader) readFENLine() (*Game, *Error) {
	place := r.here()
	line, whole := r.in.takeLine()
	r.afterFEN, r.lastFEN, r.listed = true, "", false
	if !whole {
		return nil, r.refuse(place, errTooLong, "")
	}
	fen, label, err := cutFENLine(line, findFEN(line))
	if err != nil {
		return nil, r.refuse(place, err, line)
	}
	if follows, doubt := r.in.solutionFollows(fen, r.solutions); follows {
		game, refusal := r.readGame(place, layout{fen: fen}, doubt)
		if game != nil {
			game.Label = label
		}
		return game, refusal
	}
	game, refusal := r.acceptPosition(place, fen, label, line)
	if game != nil {
		if r.lastFEN = fen; findFEN(label) >= 0 {
			game.Warnings = append(game.Warnings, &Error{Place: place, Err: errSecondFEN})
		}
	}
	return game, refusal
}

func (r *Reader) acceptPosition(place Place, fen, label, text string) (*Game, *Error) {
	position, guessed, err := parseFEN(fen, nil)
	if err != nil {
		return nil, r.refuse(place, err, text)
	}
	game := &Game{Start: position, Label: label}
	if titles := r.loose.titles; len(titles) > 1 && !r.started && r.table == nil {
		game.Warnings = []*Error{{Place: Place{File: r.file, Line: titles[1].Number},
			Err: fmt.Errorf("%q is not a FEN, and is taken as part of the title", excerpt.Of(titles[1].Text))}}
	}
	if guessed {
		return r.accept(game, place, errUnknownTurn), nil
	}
	return r.accept(game, place), nil
}

// beginTable takes the header of a table, if one begins on the line.
func (r *Reader) beginTable() bool {
	header := r.in.findHeader()
	if header.table == nil {
		return false
	}
	r.table, r.afterFEN, r.lastFEN = header.table, false, ""
	line := r.in.line
	text, _ := r.in.takeRow(header)
	r.loose.addRemark(textfile.Line{Text: " " + strings.ReplaceAll(text, "\n", " "), Number: line})
	return true
}

// currentRow returns the row that begins on the line. A comment is none, nor is
// a line without a delimiter; but a first cell may be empty, or a number such as #12.
func (r *Reader) currentRow(kind lineKind) (current row, ok bool) {
	switch {
	case !r.in.fresh || kind == blankLine || r.table == nil && kind != fenLine && kind != proseLine:
		return row{}, false
	case r.table == nil:
		current = r.in.findLongRow()
		return current, current.table != nil
	}
	if text := r.in.rest; kind == commentLine && rune(text[0]) != r.table.delimiter && (text[0] != '#' || digits(text[1:]) == 0) {
		return row{}, false
	}
	current = r.table.rowAt(&r.in, 0)
	return current, len(current.cells) >= min(2, len(r.table.header))
}

func (r *Reader) readRow(current row) (*Game, *Error) {
	place := r.here()
	text, whole := r.in.takeRow(current)
	if !whole {
		return nil, r.refuse(place, errTooLong, "")
	}
	if strings.Trim(oneLine(current.cells...), "-: ") == "" { // empty, or a rule below the header
		return nil, nil
	}
	r.afterFEN, r.lastFEN = true, ""
	chosen, others, err := current.table.cut(text, current.cells)
	if err != nil {
		return nil, r.refuse(place, err, text)
	}
	if !current.table.ofMoves {
		return r.acceptPosition(place, chosen, oneLine(others...), text)
	}
	r.games++
	place.Game = r.games
	game, err := current.table.rowGame(chosen, others)
	if err != nil {
		return nil, r.refuse(place, err, text)
	}
	for _, warning := range game.Warnings {
		warning.Place = place
	}
	return r.accept(game, place), nil
}

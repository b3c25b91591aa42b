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

// beginTable takes the line if it is the header of a table.
func (r *Reader) beginTable() bool {
	table := r.in.findTable()
	if table == nil {
		return false
	}
	r.table, r.afterFEN, r.lastFEN = table, false, ""
	r.loose.addRemark(textfile.Line{Text: " " + r.in.take(len(r.in.rest)), Number: r.in.line})
	return true
}

// isRow leaves out comments, and the lines that have no cells.
func (r *Reader) isRow(kind lineKind) bool {
	emptyFirstCell := r.in.rest[0] == ';' && r.table.delimiter == ';'
	return (kind != commentLine || emptyFirstCell) && strings.ContainsRune(r.in.whole, r.table.delimiter)
}

func (r *Reader) readRow() (*Game, *Error) {
	place := r.here()
	text, cells := r.table.takeRow(&r.in)
	if _, whole := r.in.takeLine(); !whole {
		return nil, r.refuse(place, errTooLong, "")
	}
	if rowLabel(cells) == "" {
		return nil, nil
	}
	r.afterFEN = true
	chosen, others, err := r.table.cut(cells)
	if err != nil {
		return nil, r.refuse(place, err, text)
	}
	if !r.table.ofMoves {
		return r.acceptPosition(place, chosen, rowLabel(others), text)
	}
	r.games++
	place.Game = r.games
	game, err := r.table.rowGame(chosen, others)
	if err != nil {
		return nil, r.refuse(place, err, text)
	}
	for _, warning := range game.Warnings {
		warning.Place = place
	}
	return r.accept(game, place), nil
}

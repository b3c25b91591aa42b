package pdn

import (
	"errors"
	"io"
	"iter"

	pdnfile "github.com/kelso-checkers/kelso/internal/pdn"
)

// Reader reads games one at a time, so a file of any size takes little memory.
// A position on a line of its own, or in a row of a table, is a game with no moves.
type Reader struct{ records *pdnfile.Reader }

// NewReader returns a Reader of text in UTF-8, in Windows-1252, or in UTF-16
// with a byte-order mark. For another encoding, pass a reader that decodes it.
func NewReader(source io.Reader) *Reader { return &Reader{pdnfile.NewReader(source, "")} }

// Read returns the next game, or [io.EOF] after the last. Any other error is an
// [*Error], and the next call goes on after the faulty game.
func (r *Reader) Read() (*Game, error) {
	record, err := r.records.Next()
	if refusal, ok := errors.AsType[*pdnfile.Error](err); ok {
		return nil, &Error{refusal}
	} else if err != nil {
		return nil, err
	}
	return gameOf(*record), nil
}

// All yields what [Reader.Read] returns, up to the end of the input.
func (r *Reader) All() iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		for {
			if game, err := r.Read(); err == io.EOF || !yield(game, err) {
				return
			}
		}
	}
}

// Error says where a game is faulty, and why, or why the input could not be read.
type Error struct{ cause *pdnfile.Error }

func (e *Error) Error() string { return e.cause.Error() }

// Unwrap returns the cause without its place: for an illegal move, one that
// wraps a *board.MoveError.
func (e *Error) Unwrap() error { return e.cause.Err }

// Line returns the line on which the game begins, from 1, or 0 if the input itself failed.
func (e *Error) Line() int { return e.cause.Line }

// Write writes a game as PDN 3.0 in UTF-8, followed by a blank line, so that
// games written one after another make a file.
func Write(w io.Writer, game *Game) error { return pdnfile.Write(w, &game.record) }

package pdn

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/kelso-checkers/kelso/internal/system/excerpt"
)

// ErrOtherGame is the cause of refusing a record of another kind of draughts.
var ErrOtherGame = errors.New("another game, not American checkers")

// ErrIllegalVariation is the cause of a warning about moves in brackets that cannot be played.
var ErrIllegalVariation = errors.New("a variation is illegal, and is kept as a comment")

// Place says where a record begins. Fields that do not apply are zero.
type Place struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	Game int    `json:"game,omitempty"` // from 1, faulty games included; 0 for a FEN line
}

// String returns "FILE:LINE: game N", or as much of it as applies.
func (p Place) String() string {
	var parts []string
	switch {
	case p.File != "" && p.Line > 0:
		parts = append(parts, fmt.Sprintf("%s:%d", p.File, p.Line))
	case p.File != "":
		parts = append(parts, p.File)
	case p.Line > 0:
		parts = append(parts, fmt.Sprintf("line %d", p.Line))
	}
	if p.Game > 0 {
		parts = append(parts, fmt.Sprintf("game %d", p.Game))
	}
	return strings.Join(parts, ": ")
}

// Error is a refused record or file, or a warning about one that was read.
type Error struct {
	Place
	Err error
	// Text is the refused record as it was written, so that it need not be lost.
	Text string
	// Partial is the game up to its faulty move, with its tags. It is nil if
	// the record was refused for another cause.
	Partial *Game
}

func (e *Error) Error() string {
	if e.Place == (Place{}) {
		return e.Err.Error()
	}
	return fmt.Sprintf("%v: %v", e.Place, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// MarshalJSON gives the record that every command prints for a refused item.
func (e *Error) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Error string `json:"error"`
		Place
	}{e.Err.Error(), e.Place})
}

// moveFault is the cause of refusing a game at one of its moves.
type moveFault struct {
	line       int32
	ply        int
	move, rest string // rest is the record's text from the move on
	err        error
}

func (f *moveFault) Error() string {
	return fmt.Sprintf("line %d, ply %d (%s): %v", f.line, f.ply, excerpt.Of(f.move), f.err)
}

func (f *moveFault) Unwrap() error { return f.err }

// Rest returns the text that [Error.Partial] lacks: the record from its faulty move on.
func (e *Error) Rest() string {
	if fault, ok := errors.AsType[*moveFault](e.Err); ok {
		return strings.TrimSpace(fault.rest)
	}
	return ""
}

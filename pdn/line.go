package pdn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
)

// Line is a sequence of moves: a game's main line, or a variation.
type Line struct {
	start  board.Position
	before int // the plies that lead to it
	notes  notes
	plies  []*Ply
}

// Start returns the position before the line's first move.
func (l *Line) Start() board.Position { return l.start }

// End returns the position after its last.
func (l *Line) End() board.Position {
	if len(l.plies) == 0 {
		return l.start
	}
	last := l.plies[len(l.plies)-1]
	return last.from.Play(last.move)
}

// Plies returns the line's moves.
func (l *Line) Plies() []*Ply { return slices.Clone(l.plies) }

// Play adds a move to the end of the line, or returns an error if it is illegal.
func (l *Line) Play(move board.Move) (*Ply, error) {
	ply := &Ply{from: l.End(), before: l.before + len(l.plies), move: move}
	if ply.before == board.MaxPlies {
		return nil, fmt.Errorf("the game is longer than the limit of %d plies", board.MaxPlies)
	}
	if err := board.NewGame(ply.from).Play(move); err != nil {
		return nil, err
	}
	l.plies = append(l.plies, ply)
	return ply, nil
}

// Comments returns the comments that come before the line's first move.
func (l *Line) Comments() []string { return l.notes.comments() }

// AddComment adds a comment before the line's first move.
func (l *Line) AddComment(comment string) { l.notes.addComment(comment) }

// Ply is one side's move, with what is written after it.
type Ply struct {
	from   board.Position
	before int
	move   board.Move
	mark   string
	notes  notes
}

// Move returns the move.
func (p *Ply) Move() board.Move { return p.move }

// Position returns the position in which the move is played.
func (p *Ply) Position() board.Position { return p.from }

// Mark returns the move's mark, such as "!" or "??", or "".
func (p *Ply) Mark() string { return p.mark }

// SetMark replaces the move's mark. It returns an error unless the mark is made of ! and ?.
func (p *Ply) SetMark(mark string) error {
	if strings.Trim(mark, "!?") != "" {
		return fmt.Errorf("the mark %q is not made of ! and ?", mark)
	}
	p.mark = mark
	return nil
}

// Comments returns the comments on the move.
func (p *Ply) Comments() []string { return p.notes.comments() }

// AddComment adds a comment on the move.
func (p *Ply) AddComment(comment string) { p.notes.addComment(comment) }

// Variations returns the lines that could have been played instead of the move.
func (p *Ply) Variations() (lines []*Line) {
	for _, note := range p.notes {
		if note.variation != nil {
			lines = append(lines, note.variation)
		}
	}
	return lines
}

// AddVariation returns a new, empty line to be played instead of the move.
// It is written once it has a move.
func (p *Ply) AddVariation() *Line {
	line := &Line{start: p.from, before: p.before}
	p.notes = append(p.notes, note{variation: line})
	return line
}

package pdn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kelso-checkers/kelso/board"
	pdnfile "github.com/kelso-checkers/kelso/internal/pdn"
)

// Moves, marks and notes are kept only in the tree that the reader builds. A Line
// and a Ply are handles on it: they know their position, and stay valid as it grows.

// Line is a sequence of moves: a game's main line, or a variation.
type Line struct {
	node       *pdnfile.Line
	start, end board.Position
	before     int // the plies that lead to it
	plies      []*Ply
}

func (l *Line) attach(node *pdnfile.Line, start board.Position, before int) *Line {
	*l = Line{node: node, start: start, end: start, before: before}
	for range node.Plies {
		l.attachNext()
	}
	return l
}

func (l *Line) attachNext() *Ply {
	ply := &Ply{line: l, index: len(l.plies), from: l.end}
	for _, note := range ply.node().Notes {
		if note.Kind == pdnfile.VariationNote {
			ply.attach(note.Line)
		}
	}
	l.plies, l.end = append(l.plies, ply), l.end.Play(ply.Move())
	return ply
}

// Start returns the position before the line's first move.
func (l *Line) Start() board.Position { return l.start }

// End returns the position after its last.
func (l *Line) End() board.Position { return l.end }

// Plies returns the line's moves.
func (l *Line) Plies() []*Ply { return slices.Clone(l.plies) }

// Play adds a move to the end of the line, or returns an error if it is illegal.
func (l *Line) Play(move board.Move) (*Ply, error) {
	if l.before+len(l.plies) == board.MaxPlies {
		return nil, fmt.Errorf("the game is longer than the limit of %d plies", board.MaxPlies)
	}
	if err := board.NewGame(l.end).Play(move); err != nil {
		return nil, err
	}
	l.node.Plies = append(l.node.Plies, pdnfile.Ply{Move: move})
	return l.attachNext(), nil
}

// Comments returns the comments that come before the line's first move.
func (l *Line) Comments() []string { return pdnfile.Comments(l.node.Notes) }

// AddComment adds a comment before the line's first move.
func (l *Line) AddComment(comment string) {
	l.node.Notes = append(l.node.Notes, pdnfile.Comment(comment))
}

// Ply is one side's move, with what is written after it.
type Ply struct {
	line       *Line
	index      int
	from       board.Position
	variations []*Line
}

func (p *Ply) node() *pdnfile.Ply { return &p.line.node.Plies[p.index] }

func (p *Ply) attach(variation *pdnfile.Line) *Line {
	line := new(Line).attach(variation, p.from, p.line.before+p.index)
	p.variations = append(p.variations, line)
	return line
}

// Move returns the move.
func (p *Ply) Move() board.Move { return p.node().Move }

// Position returns the position in which the move is played.
func (p *Ply) Position() board.Position { return p.from }

// Mark returns the move's mark, such as "!" or "??", or "".
func (p *Ply) Mark() string { return p.node().Mark }

// SetMark replaces the move's mark. It returns an error unless the mark is made of ! and ?.
func (p *Ply) SetMark(mark string) error {
	if strings.Trim(mark, "!?") != "" {
		return fmt.Errorf("the mark %q is not made of ! and ?", mark)
	}
	p.node().Mark = mark
	return nil
}

// Comments returns the comments on the move.
func (p *Ply) Comments() []string { return pdnfile.Comments(p.node().Notes) }

// AddComment adds a comment on the move.
func (p *Ply) AddComment(comment string) {
	p.node().Notes = append(p.node().Notes, pdnfile.Comment(comment))
}

// Variations returns the lines that could have been played instead of the move.
func (p *Ply) Variations() []*Line { return slices.Clone(p.variations) }

// AddVariation returns a new, empty line to be played instead of the move.
// It is written once it has a move.
func (p *Ply) AddVariation() *Line {
	note := pdnfile.Variation(pdnfile.Line{})
	p.node().Notes = append(p.node().Notes, note)
	return p.attach(note.Line)
}
